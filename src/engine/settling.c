#include "engine/settling.h"

#include <gsl/gsl_sort_double.h>
#include <math.h>

#include "base/number.h"

#define FIRST_MINUTE (60 + 1e-9)
#define LARGEST 1e9

void
vt_settling_curve_free (VtSettlingCurve *curve)
{
  if (!curve)
    return;
  g_free (curve->time);
  g_free (curve->descent);
  g_strfreev (curve->warnings);
  g_free (curve);
}

G_GNUC_PRINTF (2, 3) static void warn (GStrvBuilder *warnings, const char *format, ...)
{
  va_list args;
  va_start (args, format);
  g_autofree char *text = g_strdup_vprintf (format, args);
  va_end (args);
  g_strv_builder_add (warnings, text);
}

static gboolean
take_readings (VtSettlingCurve *curve, const VtMudLineTable *mud_line, const gsize columns[2],
               const double factors[2], GStrvBuilder *warnings, GError **error)
{
  gsize skipped = 0;
  guint first_skipped = 0;
  for (gsize i = 0; i < mud_line->values->rows; i++) {
    const double *row = vt_matrix_row (mud_line->values, i);
    double time = row[columns[VT_MUD_LINE_TIME]] * factors[VT_MUD_LINE_TIME];
    double line = row[columns[VT_MUD_LINE_LEVEL]] * factors[VT_MUD_LINE_LEVEL];
    if (time < 0 || time > LARGEST || fabs (line) > LARGEST)
      return vt_fail (error, VT_ERROR_DATA,
                      _ ("%s, row %u: the time is negative, or a number is impossibly large. Correct it"),
                      mud_line->name, mud_line->row_numbers[i]);
    if (isnan (time) || isnan (line)) {
      if (skipped == 0)
        first_skipped = mud_line->row_numbers[i];
      skipped++;
      continue;
    }
    curve->time[curve->n] = time;
    curve->descent[curve->n++] = line;
  }
  if (skipped > 0)
    warn (warnings,
          g_dngettext (GETTEXT_PACKAGE, "%zu row has no time or no reading and is left out: row %u",
                       "%zu rows have no time or no reading and are left out, first row %u", skipped),
          skipped, first_skipped);
  return curve->n >= 2 ||
         vt_fail (error, VT_ERROR_DATA, _ ("%s has fewer than two rows with both a time and a reading"),
                  mud_line->name);
}

/* Sorts by time, and measures from the first reading in the direction that the line moves. */
static gboolean
make_descents (VtSettlingCurve *curve, const char *name, GError **error)
{
  gsl_sort2 (curve->time, 1, curve->descent, 1, curve->n);
  double start = curve->descent[0], sum = 0;
  for (gsize i = 1; i < curve->n; i++) {
    if (curve->time[i] - curve->time[i - 1] < 1e-6)
      return vt_fail (error, VT_ERROR_DATA,
                      _ ("%s has two readings at %s s. Keep one test in a table, with one reading per time"),
                      name, VT_EXACT (curve->time[i]));
    sum += curve->descent[i] - start;
  }
  for (gsize i = 0; i < curve->n; i++)
    curve->descent[i] = sum < 0 ? start - curve->descent[i] : curve->descent[i] - start;
  return TRUE;
}

VtSettlingCurve *
vt_settling_curve_new (const VtMudLineTable *mud_line, const gsize columns[2], GError **error)
{
  if (columns[VT_MUD_LINE_TIME] == columns[VT_MUD_LINE_LEVEL]) {
    vt_fail (error, VT_ERROR_USAGE, _ ("Choose different columns for the time and the mud line"));
    return NULL;
  }
  g_autoptr (GStrvBuilder) warnings = g_strv_builder_new ();
  double factors[2];
  for (gsize kind = 0; kind < 2; kind++) {
    gboolean stated;
    factors[kind] = vt_mud_line_unit (mud_line, columns[kind], kind, &stated, error);
    if (factors[kind] == 0)
      return NULL;
    if (!stated)
      warn (warnings,
            kind == VT_MUD_LINE_TIME
                ? _ ("“%s” names no unit, and is taken as seconds. For minutes, add (min) to its heading")
                : _ ("“%s” names no unit, and is taken as mm. For centimetres, add (cm) to its heading"),
            mud_line->headings[columns[kind]]);
  }
  g_autoptr (VtSettlingCurve) curve = g_new0 (VtSettlingCurve, 1);
  curve->time = g_new (double, mud_line->values->rows);
  curve->descent = g_new (double, mud_line->values->rows);
  if (!take_readings (curve, mud_line, columns, factors, warnings, error) ||
      !make_descents (curve, mud_line->name, error))
    return NULL;
  curve->warnings = g_strv_builder_end (warnings);
  return g_steal_pointer (&curve);
}

static gsize
count_until (const VtSettlingCurve *curve, double time)
{
  gsize count = 0;
  while (count < curve->n && curve->time[count] <= time)
    count++;
  return count;
}

gboolean
vt_settling_find (const VtSettlingCurve *curve, VtStraightPart *part, GError **error)
{
  gsize among = count_until (curve, FIRST_MINUTE);
  if (among < 3)
    return vt_fail_with (error, VT_ERROR_DATA,
                         VT_REMEDY (VT_SETTING_STRAIGHT_FROM, .other = VT_SETTING_STRAIGHT_TO),
                         _ ("Finding the straight part takes three readings in the first 60 s. Give its "
                            "start and end yourself"));
  *part = vt_straight_part_find (curve->time, curve->descent, curve->n, among);
  return TRUE;
}

gboolean
vt_settling_between (const VtSettlingCurve *curve, double from, double to, VtStraightPart *part,
                     GError **error)
{
  /* The slack covers times that were converted from minutes. */
  gsize first = count_until (curve, from - 1e-7), end = count_until (curve, to + 1e-7);
  if (end < first + 2)
    return vt_fail (error, VT_ERROR_DATA,
                    _ ("A line needs two readings, and there are fewer from %s to %s s"),
                    VT_ROUNDED (from, 4), VT_ROUNDED (to, 4));
  *part = vt_straight_part_fit (curve->time, curve->descent, curve->n, first, end - 1);
  return TRUE;
}

double
vt_settling_velocity (const VtStraightPart *part)
{
  return 6 * part->slope; /* from mm/s */
}

const char *
vt_settling_doubt (const VtSettlingCurve *curve, const VtStraightPart *part)
{
  if (part->slope <= 0)
    return _ ("The mud line does not descend over these readings");
  if (!part->straight)
    return _ ("These readings do not lie on a straight line. Check the part on the plot");
  if (curve->time[part->last] > FIRST_MINUTE)
    return _ ("The part goes past 60 s, so this is not the initial velocity as usually defined");
  return NULL;
}
