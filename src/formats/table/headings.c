#include "formats/table/headings.h"

#include <math.h>
#include <string.h>

#include "data/vocabulary.h"
#include "data/words.h"
#include "formats/table/cells.h"

/* Fewer columns than this, named x1, x2..., are the inputs of a process. */
#define FEWEST_PREFIXED_BANDS 16

static gboolean
says (const char *text, const char *spellings)
{
  g_auto (VtWords) words = vt_words (text);
  return vt_words_are (&words, spellings);
}

VtHeadingRank
vt_heading_rank (const char *text)
{
  g_auto (VtWords) words = vt_words (text);
  if (vt_words_are (&words,
                    "sample samples sampleid samplename sampleno samplenr samplenumber samplecode "
                    "samplelabel specimen specimenid "
                    "probe probenid probenname probennr probennummer echantillon muestra amostra campione "
                    "проба образец "
                    "样品 样本 样号 *样品编号 *样本编号 *样编号 样品名* 样本名* 样品号 样品id"))
    return VT_HEADING_SAMPLE;
  if (vt_words_are (
          &words,
          "id ids name code barcode labid labno labnumber labcode file filename spectrum 编号 名称 文件名"))
    return VT_HEADING_NAME;
  if (vt_words_are (&words, "no nr num number index row run test testno runno experiment unnamed0 序号") ||
      g_str_equal (text, "#"))
    return VT_HEADING_COUNTER;
  if (vt_words_are (&words, "replicate rep repeat scan shot date datum timestamp *日期"))
    return VT_HEADING_NOTE;
  return VT_HEADING_OTHER;
}

gboolean
vt_heading_is_class (const char *text)
{
  return says (text, "*class label *type category set group target y 类别 类型");
}

gboolean
vt_heading_is_summary (const char *text)
{
  return says (text, "total totals grandtotal subtotal sum summe gesamt mean average avg mittelwert median "
                     "合计 总计 平均 平均值");
}

gboolean
vt_heading_is_spread (const char *text)
{
  return says (text, "min max sd std stdev stddev cv n count");
}

gboolean
vt_heading_is_units (const char *text)
{
  return says (text, "unit units einheit unite 单位") || !*text || g_str_equal (text, "-");
}

gboolean
vt_heading_is_sample_temperature (const char *text)
{
  return says (
      text,
      "temperature temperaturec temp tempc sampletemp* tsample* temperatur temperaturc 温度 温度c 样品温度*");
}

#define SPECTRAL                                                                                               \
  "wave* wl wlnm wlum wvl* wn lambda* λ* nm um μm cm1 1cm micron microns nanomet* micromet* raman* xnm xum " \
  "xcm1 wellen* longueurdonde* longituddeonda* длинаволны* 波长* 波数* 拉曼*"

gboolean
vt_heading_is_spectral (const char *text)
{
  return says (text, SPECTRAL);
}

gboolean
vt_heading_is_melted (const char *text)
{
  return says (text, SPECTRAL " band variable");
}

gboolean
vt_heading_is_axis (const char *text, VtUnit *unit)
{
  if (!says (text, SPECTRAL " x pixel* band bands channel"))
    return FALSE;
  VtUnit named = vt_label_unit (text);
  if (named && unit)
    *unit = named;
  return TRUE;
}

gboolean
vt_heading_says_percent (const char *text)
{
  g_auto (VtWords) words = vt_words (text);
  return vt_label_says_percent (text) && (words.length == 0 || vt_heading_quantity (text));
}

/* A number, perhaps followed by a unit. */
static double
read_position (const char *text, char point, VtUnit *unit)
{
  double position;
  VtCellKind kind = vt_cell_number (text, point, &position);
  if (kind)
    return kind == VT_CELL_PERCENT ? NAN : position;
  g_autofree char *digits = g_strndup (text, strspn (text, "0123456789.,-"));
  if (!vt_cell_number (digits, point, &position))
    return NAN;
  VtUnit named = vt_symbol_unit (text + strlen (digits));
  if (!named)
    return NAN;
  *unit = named;
  return position;
}

static gsize
prefix_length (const char *text)
{
  return strcspn (text, "0123456789");
}

/* The columns that share the prefix of the one in the middle. */
static void
find_prefixed (const char *const *names, gsize count, char point, double *positions, VtUnit *unit)
{
  const char *model = names[count / 2];
  gsize length = prefix_length (model), found = 0;
  g_autofree double *read = g_new (double, count);
  VtUnit named = *unit;
  for (gsize j = 0; j < count; j++) {
    gboolean alike = prefix_length (names[j]) == length && g_ascii_strncasecmp (names[j], model, length) == 0;
    read[j] = alike ? read_position (names[j] + length, point, &named) : NAN;
    if (!isnan (read[j]))
      found++;
  }
  if (found < FEWEST_PREFIXED_BANDS)
    return;
  g_autofree char *prefix = g_strndup (model, length);
  vt_heading_is_axis (prefix, &named);
  *unit = named;
  memcpy (positions, read, count * sizeof *read);
}

double *
vt_headings_find_bands (const char *const *names, gsize count, char point, gboolean prefixed, VtUnit *unit)
{
  VtSigns signs = { 0 };
  for (gsize j = 0; j < count; j++)
    vt_signs_add (&signs, names[j]);
  if (!point)
    point = signs.open ? ',' : '.';
  point = vt_signs_choose (&signs, point);

  double *positions = g_new (double, count + 1);
  gsize found = 0;
  for (gsize j = 0; j < count; j++) {
    positions[j] = read_position (names[j], point, unit);
    if (!isnan (positions[j]))
      found++;
  }
  /* A lone number among names, such as a year, is a name, unless it comes last. */
  if (found == 1)
    for (gsize j = 0; j + 1 < count; j++)
      positions[j] = NAN;
  if (found < 2 && prefixed && count >= FEWEST_PREFIXED_BANDS)
    find_prefixed (names, count, point, positions, unit);
  return positions;
}
