/* A code is known by its digits, wherever the decimal point stands, since a file in percent is divided by
 * 100. The digits alone prove nothing: 99.9 is a fair purity and 9999 a fair count. So a code must also lie
 * far from all the other values of its column or scan, or be negative where they are not. */
#include "data/no-data.h"

#include <math.h>

#include "base/number.h"
#include "data/coal.h"
#include "data/listing.h"

#define NEVER_MEASURED 1e30 /* and beyond: -1.23e34, or the largest float */
#define FILL_VALUE 1e20
#define SINGLE_PRECISION 1e-7
#define SMALLEST_CODE 9.98
#define LONG_CODE 999    /* from here on, a lab value rarely has such digits by chance */
#define FAR 5            /* a gap, in ranges of the other values */
#define FAR_FOR_LONG 0.5 /* the same for a long code among lab values */
#define FEWEST_FOR_RANGE 5
#define LEAST_GAP 0.25    /* as a share of the code: 99 is no code beside 99.5 and 99.6 */
#define FAR_BELOW_ZERO 10 /* times the lowest other value, which noise may have made negative */

static gboolean
has_digits (double digits, const double *patterns)
{
  for (; *patterns; patterns++)
    if (fabs (digits - *patterns) <= SINGLE_PRECISION)
      return TRUE;
  return FALSE;
}

gboolean
vt_looks_like_code (double value)
{
  static const double either_sign[] = { 0.99, 0.999, 0.9999, 0.99999, 0.999999, 0.9999999, 0 };
  /* A positive 32767 or 65535 is a saturated detector. */
  static const double negative[] = {
    0.99925, 0.32767, 0.32768, 0.888, 0.8888, 0.777, 0.7777, 0.2147483648, 0
  };
  double size = fabs (value);
  if (!isfinite (size) || size < SMALLEST_CODE)
    return FALSE;
  if (size >= NEVER_MEASURED || fabs (size / FILL_VALUE - 1) <= SINGLE_PRECISION)
    return TRUE;
  double digits = size / pow (10, floor (log10 (size)) + 1);
  return has_digits (digits, either_sign) || (value < -100 && has_digits (digits, negative));
}

/* The values that look like no code. */
typedef struct {
  gsize count;
  double low, high;
} Others;

static Others
find_others (const double *values, gsize n)
{
  Others others = { 0, INFINITY, -INFINITY };
  for (gsize i = 0; i < n; i++) {
    if (!isfinite (values[i]) || vt_looks_like_code (values[i]))
      continue;
    others.count++;
    others.low = MIN (others.low, values[i]);
    others.high = MAX (others.high, values[i]);
  }
  return others;
}

static gboolean
is_code (double value, Others others, double far)
{
  if (!vt_looks_like_code (value))
    return FALSE;
  if (fabs (value) >= NEVER_MEASURED)
    return TRUE;
  if (others.count == 0)
    return value <= -LONG_CODE;
  if (value < FAR_BELOW_ZERO * fmin (others.low, 0))
    return TRUE;
  if (others.count < FEWEST_FOR_RANGE || others.low == others.high)
    return fabs (value) >= LONG_CODE && fabs (value) > FAR * fmax (fabs (others.low), fabs (others.high));
  double gap = fmax (others.low - value, value - others.high);
  return gap > far * (others.high - others.low) && gap > LEAST_GAP * fabs (value);
}

/* If a scan has codes, its lowest or highest value is one. That spares nearly all scans a closer look. */
static gboolean
may_have_codes (const double *values, gsize n)
{
  double low = INFINITY, high = -INFINITY;
  for (gsize j = 0; j < n; j++) {
    low = MIN (values[j], low);
    high = MAX (values[j], high);
  }
  return vt_looks_like_code (low) || vt_looks_like_code (high);
}

/* The first band of a scan that holds a code, or the number of bands. */
static gsize
find_band_code (const VtMatrix *values, gsize scan, Others *others)
{
  const double *row = vt_matrix_row (values, scan);
  if (!may_have_codes (row, values->cols))
    return values->cols;
  *others = find_others (row, values->cols);
  gsize band = 0;
  while (band < values->cols && !is_code (row[band], *others, FAR))
    band++;
  return band;
}

static void
list_band_code (VtListing *found, const VtDataset *draft, gsize scan, gsize band)
{
  g_autofree char *place = vt_axis_dup_band_name (draft->axis, band);
  const char *sample = draft->scans[scan].sample;
  const char *code = VT_EXACT (vt_matrix_row (draft->values, scan)[band]);
  if (sample)
    vt_listing_add (found, _ ("“%s” (%s at band %s)"), sample, code, place);
  else
    vt_listing_add (found, _ ("%s at band %s"), code, place);
}

/* With `shared`, the values are copied before the first change. */
static void
blank_bands (VtDataset *draft, gboolean shared, VtListing *found)
{
  for (gsize scan = 0; scan < draft->n_scans; scan++) {
    Others others = { 0 };
    gsize first = find_band_code (draft->values, scan, &others);
    if (first == draft->values->cols)
      continue;
    list_band_code (found, draft, scan, first);
    if (shared) {
      g_autoptr (VtMatrix) given = draft->values;
      draft->values = vt_matrix_copy (given);
      shared = FALSE;
    }
    double *row = vt_matrix_row (draft->values, scan);
    for (gsize j = first; j < draft->values->cols; j++)
      if (is_code (row[j], others, FAR))
        row[j] = NAN;
  }
}

static char *
dup_message (VtListing *found)
{
  return g_strdup_printf (_ ("These numbers are no-data codes, and count as missing: %s"),
                          vt_listing_text (found));
}

static void
notify (VtDataset *draft, const char *source, VtListing *found)
{
  if (found->count == 0)
    return;
  g_autofree char *message = dup_message (found);
  vt_dataset_notify (draft, VT_NOTICE_WARNING, source, NULL, "%s", message);
}

void
vt_dataset_blank_band_codes (VtDataset *draft, const char *source)
{
  g_auto (VtListing) found = { 0 };
  blank_bands (draft, FALSE, &found);
  notify (draft, source, &found);
}

/* -1 and -9 are fair temperatures, so they are codes only where no value can be negative. */
static gboolean
is_content (const VtColumn *column, Others others)
{
  VtBasis basis;
  gboolean named = vt_coal_recognise (column->name, &basis) || g_strcmp0 (column->unit, "%") == 0;
  return named && others.high > 0;
}

static gboolean
is_short_code (double value)
{
  return value == -1 || value == -9;
}

static gboolean
has_true_negatives (const VtColumn *column)
{
  for (gsize i = 0; i < column->n; i++) {
    double value = column->numbers[i];
    if (value < 0 && !is_short_code (value) && !vt_looks_like_code (value))
      return TRUE;
  }
  return FALSE;
}

static void
list_cell (VtListing *found, const VtDataset *dataset, const VtColumn *column, gsize scan)
{
  const char *sample = dataset->scans[scan].sample;
  gboolean listed = scan > 0 && vt_column_withholds_code (column, scan - 1) &&
                    g_strcmp0 (dataset->scans[scan - 1].sample, sample) == 0;
  if (!listed)
    vt_listing_add (found, "“%s” (%s = %s)", sample, column->name, column->withheld[scan]->text);
}

static void
withhold_in_column (VtDataset *draft, const VtColumn *shared, VtListing *found)
{
  g_autoptr (VtColumn) column = vt_column_ref (shared);
  Others others = find_others (column->numbers, column->n);
  gboolean never_negative = is_content (column, others) && !has_true_negatives (column);
  VtColumn *edited = NULL;
  for (gsize i = 0; i < column->n; i++) {
    double value = column->numbers[i];
    double far = fabs (value) >= LONG_CODE ? FAR_FOR_LONG : FAR;
    if (!is_code (value, others, far) && !(never_negative && is_short_code (value)))
      continue;
    if (!edited)
      edited = vt_dataset_edit_column (draft, column);
    vt_column_withhold (edited, i, VT_WITHHELD_CODE, NULL);
    list_cell (found, draft, edited, i);
  }
}

/* Inputs are left alone until training: whether a row is predicted must not depend on the other rows. */
static void
withhold_in_columns (VtDataset *draft, gboolean with_inputs, VtListing *found)
{
  for (guint c = 0; c < draft->columns->len; c++) {
    const VtColumn *column = draft->columns->pdata[c];
    if (vt_role_is_for_lab_values (column->role) || (with_inputs && column->role == VT_ROLE_INPUT))
      withhold_in_column (draft, column, found);
  }
}

void
vt_dataset_withhold_codes (VtDataset *draft)
{
  g_auto (VtListing) unsaid = { 0 };
  withhold_in_columns (draft, FALSE, &unsaid);
}

void
vt_dataset_review_codes (const VtDataset *dataset, VtDataset *report)
{
  g_autoptr (VtDataset) draft = vt_dataset_draft (dataset);
  vt_dataset_withhold_codes (draft);
  g_auto (VtListing) found = { 0 };
  for (guint c = 0; c < draft->columns->len; c++)
    for (gsize i = 0; i < draft->n_scans; i++)
      if (vt_column_withholds_code (draft->columns->pdata[c], i))
        list_cell (&found, draft, draft->columns->pdata[c], i);
  notify (report, NULL, &found);
}

VtDataset *
vt_dataset_without_codes (const VtDataset *dataset, VtRun *run)
{
  g_autoptr (VtDataset) draft = vt_dataset_draft (dataset);
  g_auto (VtListing) found = { 0 };
  withhold_in_columns (draft, TRUE, &found);
  blank_bands (draft, TRUE, &found);
  if (found.count == 0)
    return vt_dataset_ref (dataset);
  g_autofree char *message = dup_message (&found);
  vt_run_warn (run, "%s", message);
  return vt_dataset_seal (g_steal_pointer (&draft));
}
