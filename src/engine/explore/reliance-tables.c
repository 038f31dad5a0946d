/* The bands relied on, as tables and sentences. */
#include <math.h>

#include "base/sentence.h"
#include "engine/explore/reliance.h"

#define MOST_LEADING 10
#define LEAST_LEADING_SHARE 0.1 /* of the largest */
#define MOST_EMITTERS 6

static const struct {
  const char *id, *label;
} effects[] = {
  [VT_EFFECT_RAISES] = { "raises", N_ ("Raises the value") },
  [VT_EFFECT_LOWERS] = { "lowers", N_ ("Lowers the value") },
  [VT_EFFECT_SEPARATES] = { "separates", N_ ("Separates classes") },
  [VT_EFFECT_OFFSETS] = { "offsets", N_ ("Offsets the others") },
};

gsize
vt_reliance_count_leading (const VtReliance *reliance)
{
  gsize count = 0;
  while (count < MIN (reliance->parts->len, MOST_LEADING) &&
         vt_reliance_part (reliance, count)->share >=
             LEAST_LEADING_SHARE * vt_reliance_part (reliance, 0)->share)
    count++;
  return count;
}

static gboolean
is_of_lines (const VtReliance *reliance)
{
  if (reliance->parts->len == 0)
    return FALSE;
  VtRegionKind kind = vt_reliance_part (reliance, 0)->kind;
  return kind == VT_REGION_LINE || kind == VT_REGION_BETWEEN_LINES;
}

static gboolean
names_any (const VtReliance *reliance)
{
  for (gsize i = 0; i < vt_reliance_count_leading (reliance); i++)
    if (vt_reliance_part (reliance, i)->name)
      return TRUE;
  return FALSE;
}

static double
position (const VtReliance *reliance, gsize band, VtUnit unit)
{
  return vt_unit_convert (reliance->axis->x[band], reliance->axis->unit, unit);
}

static char *
dup_place (const VtReliance *reliance, const VtReliedOn *part, VtUnit unit)
{
  if (reliance->axis->names)
    return g_strdup (reliance->axis->names[part->top]);
  const char *symbol = vt_unit_symbol (unit);
  if (part->kind == VT_REGION_LINE || part->first == part->last)
    return g_strchomp (
        g_strdup_printf ("%s %s", VT_ROUNDED (position (reliance, part->top, unit), 4), symbol));
  double a = position (reliance, part->first, unit), b = position (reliance, part->last, unit);
  return g_strchomp (
      g_strdup_printf ("%s–%s %s", VT_ROUNDED (fmin (a, b), 4), VT_ROUNDED (fmax (a, b), 4), symbol));
}

char *
vt_reliance_dup_label (const VtReliance *reliance, const VtReliedOn *part, VtUnit unit)
{
  if (part->kind == VT_REGION_LINE && part->name)
    return g_strdup (part->name);
  return g_strdup (VT_ROUNDED (position (reliance, part->top, unit), 4));
}

static const char *
describe (const VtReliedOn *part)
{
  if (part->kind == VT_REGION_BETWEEN_LINES)
    return _ ("Background and weak lines");
  return part->name ? part->name : "–";
}

VtTable *
vt_reliance_table (const VtReliance *reliance, VtUnit unit)
{
  gboolean named = names_any (reliance);
  VtTable *table = vt_table_new (reliance->axis->names ? _ ("Input") : _ ("Band"), _ ("Reliance (%)"), NULL);
  if (named)
    vt_table_add_header (table, is_of_lines (reliance) ? _ ("Likely emitter") : _ ("Usual for coal"));
  vt_table_add_header (table, _ ("More of it"));
  for (gsize i = 0; i < vt_reliance_count_leading (reliance); i++) {
    const VtReliedOn *part = vt_reliance_part (reliance, i);
    g_autofree char *place = dup_place (reliance, part, unit);
    vt_table_add_text (table, place);
    vt_table_add_shown (table, 100 * part->share,
                        VT_ROUNDED (100 * part->share, part->share < 0.995 ? 2 : 3));
    if (named)
      vt_table_add_text (table, describe (part));
    vt_table_add_text (table, _ (effects[part->effect].label));
  }
  return table;
}

typedef struct {
  const char *name;
  double share;
} Emitter;

static int
compare_emitters (gconstpointer a, gconstpointer b)
{
  double first = ((const Emitter *) a)->share, second = ((const Emitter *) b)->share;
  return (first < second) - (first > second);
}

static GArray *
sum_by_emitter (const VtReliance *reliance)
{
  GArray *emitters = g_array_new (FALSE, FALSE, sizeof (Emitter));
  for (guint i = 0; i < reliance->parts->len; i++) {
    const VtReliedOn *part = vt_reliance_part (reliance, i);
    const char *name = part->name ? part->name : _ ("unnamed lines");
    if (part->kind == VT_REGION_BETWEEN_LINES)
      name = _ ("background");
    guint e = 0;
    while (e < emitters->len && !g_str_equal (g_array_index (emitters, Emitter, e).name, name))
      e++;
    if (e == emitters->len)
      g_array_append_vals (emitters, &(Emitter){ name }, 1);
    g_array_index (emitters, Emitter, e).share += part->share;
  }
  g_array_sort (emitters, compare_emitters);
  return emitters;
}

static char *
dup_emitters_summary (const VtReliance *reliance)
{
  g_autoptr (GArray) emitters = sum_by_emitter (reliance);
  g_autoptr (GString) list = g_string_new (NULL);
  for (guint e = 0; e < MIN (emitters->len, MOST_EMITTERS); e++) {
    const Emitter *emitter = &g_array_index (emitters, Emitter, e);
    if (round (100 * emitter->share) > 0)
      g_string_append_printf (list, "%s%s\u00a0%.0f\u00a0%%", e > 0 ? ", " : "", emitter->name,
                              100 * emitter->share);
  }
  return g_strdup_printf (_ ("Over all lines: %s. This shows what the model uses, not what causes “%s”."),
                          list->str, reliance->target);
}

char *
vt_reliance_dup_summary (const VtReliance *reliance)
{
  if (reliance->parts->len == 0)
    return g_strdup (_ ("The predictions are the same for all these samples, so they rely on nothing."));
  if (reliance->lacks_skill)
    return g_strdup_printf (
        _ ("The model predicts “%s” no better than a guess, so what it relies on means nothing."),
        reliance->target);
  if (is_of_lines (reliance) && names_any (reliance))
    return dup_emitters_summary (reliance);
  double share = 0;
  for (gsize i = 0; i < vt_reliance_count_leading (reliance); i++)
    share += vt_reliance_part (reliance, i)->share;
  GString *summary = g_string_new (NULL);
  vt_add_sentence (
      summary,
      _ ("Those listed carry %.0f %% of the reliance. This shows what the model uses, not what causes “%s”."),
      100 * share, reliance->target);
  if (!reliance->axis->names && reliance->axis->unit == VT_UNIT_UNKNOWN)
    vt_add_sentence (summary, _ ("Set the axis unit to have the bands named."));
  return g_string_free (summary, FALSE);
}

VtTable *
vt_reliances_to_csv_table (const GPtrArray *reliances)
{
  VtTable *table = vt_table_new ("target", "position", "from", "to", "name", "share", "effect", NULL);
  for (guint r = 0; r < reliances->len; r++) {
    const VtReliance *reliance = reliances->pdata[r];
    const VtAxis *axis = reliance->axis;
    for (guint i = 0; i < reliance->parts->len; i++) {
      const VtReliedOn *part = vt_reliance_part (reliance, i);
      vt_table_add_text (table, reliance->target);
      vt_table_add_number (table, axis->x[part->top]);
      vt_table_add_number (table, axis->x[part->first]);
      vt_table_add_number (table, axis->x[part->last]);
      vt_table_add_text (table, axis->names ? axis->names[part->top] : part->name);
      vt_table_add_number (table, part->share);
      vt_table_add_text (table, effects[part->effect].id);
    }
  }
  return table;
}
