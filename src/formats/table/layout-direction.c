/* Which way a table runs. That follows from the options, else from the words in the header, and else from
 * which of the top row and the first column can be band positions. A rule may count on those before it having
 * passed; layout-rules.h says how to add one. */
#include <math.h>

#include "data/coal.h"
#include "formats/table/cells.h"
#include "formats/table/headings.h"
#include "formats/table/layout-rules.h"

#define MOST_ROWS_OF_SHORT_TABLE 20 /* too few to be taken for bands against what the top row says */
#define NEAR_SHARE 0.05

typedef enum {
  PASS = -1,               /* the rule does not apply */
  UNSURE = VT_LAYOUT_AUTO, /* the user must say */
  ROWS = VT_LAYOUT_ROWS,
  COLUMNS = VT_LAYOUT_COLUMNS,
  PLAIN = VT_LAYOUT_PLAIN,
} Verdict;

static gboolean
is_like_bands (VtTrend trend)
{
  return trend >= VT_TREND_SMOOTH;
}

static gboolean
is_long (const VtLayoutFacts *facts)
{
  return facts->grid->rows->len > MOST_ROWS_OF_SHORT_TABLE;
}

/* Whether rows stand between the top and the first row that starts with a number. */
static gboolean
has_preamble (const VtLayoutFacts *facts)
{
  return facts->shape->first > facts->shape->top + 1;
}

/* Whether the top row is itself a row of numbers, with one word at most. */
static gboolean
top_is_bare (const VtLayoutFacts *facts)
{
  return facts->shape->first == facts->shape->top && facts->top.numbers + 1 >= facts->top.filled;
}

/* A lone number among names is a name too. */
static gboolean
top_is_names (const VtLayoutFacts *facts)
{
  return facts->top.numbers < 2;
}

static gboolean
corner_heads_ids (const VtLayoutFacts *facts)
{
  return vt_heading_rank (facts->corner) >= VT_HEADING_COUNTER;
}

/* Whether what stands under a heading such as "sample" can be band positions, as in a wide table that was
 * transposed. */
static gboolean
may_be_transposed (const VtLayoutFacts *facts)
{
  return corner_heads_ids (facts) && is_like_bands (facts->down) && is_long (facts);
}

/* Down a spectrum nine values in ten are near the one before, as lab values seldom are. */
static gboolean
columns_are_continuous (const VtLayoutFacts *facts)
{
  const VtGrid *grid = facts->grid;
  char point = vt_shape_point (facts->shape);
  gsize near = 0, all = 0;
  for (gsize r = facts->shape->first + 1; r < grid->head->len; r++) {
    gsize end = vt_cells_extent (vt_head_row (grid, r));
    for (gsize j = facts->shape->axis + 1; j < end; j++) {
      double before, value;
      gboolean numbers = vt_cell_number (vt_head_cell (grid, r - 1, j), point, &before) &&
                         vt_cell_number (vt_head_cell (grid, r, j), point, &value);
      if (numbers && fabs (value - before) <= NEAR_SHARE * fabs (value))
        near++;
      all++;
    }
  }
  return 10 * near > 9 * all;
}

/* The user's choice holds.
 *
 *   --layout=plain
 *   nm,R
 *   1000,0.5     => plain
 */
static Verdict
chosen_layout (const VtLayoutFacts *facts)
{
  return facts->options->layout == VT_LAYOUT_AUTO ? PASS : (Verdict) facts->options->layout;
}

/* Only a table with a sample per row has columns of inputs or IDs to choose.
 *
 *   --id-column=x
 *   x,y
 *   10,0.5
 *   20,0.6       => rows
 */
static Verdict
chosen_columns (const VtLayoutFacts *facts)
{
  return facts->options->inputs || facts->options->id_column ? ROWS : PASS;
}

/* In a header of words, one of the first names wavelengths.
 *
 *   Pixel,Wavelength,R
 *   0,1000,0.5
 *   1,1001,0.6           => columns
 */
static Verdict
wavelength_heading (const VtLayoutFacts *facts)
{
  return facts->axis_named && facts->top.numbers == 0 ? COLUMNS : PASS;
}

/* The first column holds no number that could be a band position.
 *
 *   core,400,402
 *   a,0.1,0.2      => rows
 */
static Verdict
no_numbers_down (const VtLayoutFacts *facts)
{
  return facts->shape->first == facts->grid->head->len ? ROWS : PASS;
}

/* No spectrum is named after a property of coal.
 *
 *   Lot,Aad
 *   1001,12
 *   1002,14      => rows
 */
static Verdict
coal_property_heading (const VtLayoutFacts *facts)
{
  const char *second = vt_head_cell (facts->grid, facts->shape->top, facts->shape->axis + 1);
  return vt_coal_recognise (second, NULL) ? ROWS : PASS;
}

/* The corner heads band positions. A single letter such as "x" needs a trend under it too.
 *
 *   Band,1,2
 *   1000,1,3
 *   1001,2,4     => columns
 */
static Verdict
axis_in_corner (const VtLayoutFacts *facts)
{
  if (!vt_heading_is_axis (facts->corner, NULL))
    return PASS;
  return g_utf8_strlen (facts->corner, -1) > 1 || facts->down != VT_TREND_NONE ? COLUMNS : PASS;
}

/* An instrument writes its settings as pairs, and then far more pairs of position and value.
 *
 *   Sample,coal 7
 *   Mode,fast
 *   1000,0.5
 *   1001,0.6
 *   ...            => columns
 */
static Verdict
settings_above_pairs (const VtLayoutFacts *facts)
{
  gsize first = facts->shape->first;
  gboolean one_setting = facts->top.numbers == 1 && is_long (facts);
  if (!has_preamble (facts) && !one_setting)
    return PASS;
  gboolean pairs = facts->top.filled == 2 && facts->rows[first].filled == 2;
  gboolean mostly_values = facts->grid->head->len > 3 * first;
  return pairs && mostly_values && is_like_bands (facts->down) ? COLUMNS : PASS;
}

/* Sample numbers count up by one, with gaps. Other even steps, or values that run on down the columns, may be
 * a transposed table.
 *
 *   sample,a,b
 *   400,100,200
 *   401,101,201
 *   ...            => unsure
 */
static Verdict
transposed_with_names (const VtLayoutFacts *facts)
{
  if (!may_be_transposed (facts) || !top_is_names (facts))
    return PASS;
  if (facts->down == VT_TREND_EVEN)
    return UNSURE;
  return facts->top.filled > 2 && columns_are_continuous (facts) ? UNSURE : PASS;
}

/* So may a header of numbers that are no band positions, above even steps or rows of lab values.
 *
 *   sample,1,2
 *   400,100,200
 *   402,101,201
 *   ...            => unsure
 */
static Verdict
transposed_with_numbers (const VtLayoutFacts *facts)
{
  if (!may_be_transposed (facts) || top_is_names (facts))
    return PASS;
  gboolean all_numbered = facts->top.numbers + 1 == facts->top.filled;
  if (!all_numbered || is_like_bands (vt_trend_of_row (facts->grid, facts->shape->top, '.')))
    return PASS;
  return facts->down == VT_TREND_EVEN || has_preamble (facts) ? UNSURE : PASS;
}

/* Otherwise what stands under "Sample", "ID" or "No." is samples.
 *
 *   sample,900,902
 *   10,1,2
 *   20,3,4           => rows
 */
static Verdict
ids_in_corner (const VtLayoutFacts *facts)
{
  return corner_heads_ids (facts) ? ROWS : PASS;
}

/* Where names run down the first column, a number among them starts no spectrum.
 *
 *   core,400,402
 *   a,0.1,0.2
 *   17,0.3,0.4     => rows
 */
static Verdict
number_among_names (const VtLayoutFacts *facts)
{
  return has_preamble (facts) && !is_like_bands (facts->down) ? ROWS : PASS;
}

/* Pairs of numbers are one spectrum.
 *
 *   1000,0.5
 *   1001,0.6     => columns
 */
static Verdict
bare_pairs (const VtLayoutFacts *facts)
{
  return top_is_bare (facts) && facts->top.filled == 2 ? COLUMNS : PASS;
}

/* With nothing but numbers, the positions are on the one side that runs like them.
 *
 *   1000,0.1,0.4
 *   1001,0.2,0.5     => columns
 *
 *   400,402,404
 *   0.3,0.2,0.1
 *   0.5,0.4,0.3      => rows
 *
 *   400,402,404
 *   500,0.2,0.1      => unsure
 */
static Verdict
bare_numbers (const VtLayoutFacts *facts)
{
  if (!top_is_bare (facts))
    return PASS;
  if (facts->across >= VT_TREND_COUNTING)
    return facts->down >= VT_TREND_COUNTING ? UNSURE : ROWS;
  return facts->down == VT_TREND_NONE ? UNSURE : COLUMNS;
}

/* Two columns under names are one spectrum if the first has any trend.
 *
 *   E,signal
 *   1,0.5
 *   2,0.6        => columns
 *
 *   stage,y
 *   1,5.5
 *   1,6          => rows
 */
static Verdict
two_named_columns (const VtLayoutFacts *facts)
{
  gsize beside_corner = *facts->corner ? facts->top.filled - 1 : facts->top.filled;
  if (!top_is_names (facts) || beside_corner != 1)
    return PASS;
  return facts->down == VT_TREND_NONE ? ROWS : COLUMNS;
}

/* More are a process table, unless the first runs like band positions. If that one has a name, it may as well
 * be a setting that was stepped through.
 *
 *   dose,ph,velocity
 *   10,7,80
 *   10,9,60            => rows
 *
 *   ,a,b
 *   1000,1,3
 *   1001,2,4           => columns
 *
 *   dose,ph,velocity
 *   10,7,80
 *   20,9,60            => unsure
 */
static Verdict
named_columns (const VtLayoutFacts *facts)
{
  if (!top_is_names (facts))
    return PASS;
  if (!is_like_bands (facts->down))
    return ROWS;
  return *facts->corner ? UNSURE : COLUMNS;
}

/* Names beside the numbers of a header are lab values beside bands.
 *
 *   lot,octane,900,902
 *   10,85,1,2
 *   20,88,3,4            => rows
 */
static Verdict
names_beside_numbers (const VtLayoutFacts *facts)
{
  gsize words = facts->top.filled - facts->top.numbers, corners = *facts->corner ? 1 : 0;
  return words > corners ? ROWS : PASS;
}

/* With numbers along both sides, the positions are on the one that runs like them.
 *
 *   octane,900,902
 *   85,1,2
 *   88,3,4
 *   84,5,6           => rows
 *
 *   ,1,2
 *   900,1,3
 *   902,2,4          => columns
 *
 *   t,10,20
 *   100,1,2
 *   110,3,4          => unsure
 */
static Verdict
numbers_on_both_sides (const VtLayoutFacts *facts)
{
  if (facts->down == VT_TREND_NONE)
    return ROWS;
  if (is_like_bands (facts->across) == is_like_bands (facts->down))
    return UNSURE;
  return is_like_bands (facts->across) ? ROWS : COLUMNS;
}

static const struct {
  const char *name;
  Verdict (*judge) (const VtLayoutFacts *facts);
} rules[] = {
  VT_RULE (chosen_layout),
  VT_RULE (chosen_columns),
  VT_RULE (wavelength_heading),
  VT_RULE (no_numbers_down),
  /* From here on, the shape's `first` is a row of the head. */
  VT_RULE (coal_property_heading),
  VT_RULE (axis_in_corner),
  VT_RULE (settings_above_pairs),
  VT_RULE (transposed_with_names),
  VT_RULE (transposed_with_numbers),
  VT_RULE (ids_in_corner),
  /* No heading tells, so the numbers must. */
  VT_RULE (number_among_names),
  VT_RULE (bare_pairs),
  VT_RULE (bare_numbers),
  VT_RULE (two_named_columns),
  VT_RULE (named_columns),
  VT_RULE (names_beside_numbers),
  VT_RULE (numbers_on_both_sides),
};

VtLayout
vt_layout_find_direction (const VtLayoutFacts *facts)
{
  for (gsize i = 0; i < G_N_ELEMENTS (rules); i++) {
    Verdict verdict = rules[i].judge (facts);
    if (verdict != PASS) {
      vt_layout_note_rule (facts, rules[i].name);
      return (VtLayout) verdict;
    }
  }
  return VT_LAYOUT_AUTO;
}
