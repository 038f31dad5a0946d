/* vitrain-cli settling-rate: the initial settling velocity from a table of mud-line readings. */
#include "base/number.h"
#include "cli/command.h"
#include "plot/figures/settling-figure.h"
#include "plot/render/export.h"

static char *names[2], *from, *to, *plot, *decimal;
static VtImportOptions options;
static gboolean json;

static void
add_options (GOptionContext *context)
{
  static const GOptionEntry entries[] = {
    { "time", 0, 0, G_OPTION_ARG_STRING, &names[VT_MUD_LINE_TIME], N_ ("The column of times"),
      N_ ("COLUMN") },
    { "line", 0, 0, G_OPTION_ARG_STRING, &names[VT_MUD_LINE_LEVEL],
      N_ ("The column of the mud line’s heights or descents"), N_ ("COLUMN") },
    { "from", 0, 0, G_OPTION_ARG_STRING, &from, N_ ("Where the straight part starts (default: found)"),
      N_ ("SECONDS") },
    { "to", 0, 0, G_OPTION_ARG_STRING, &to, N_ ("Where the straight part ends (default: found)"),
      N_ ("SECONDS") },
    { "json", 0, 0, G_OPTION_ARG_NONE, &json, N_ ("Print JSON"), NULL },
    { "plot", 0, 0, G_OPTION_ARG_FILENAME, &plot, N_ ("Draw the curve as PNG, SVG or PDF"), N_ ("FILE") },
    { "sheet", 0, 0, G_OPTION_ARG_STRING, &options.sheet, N_ ("The sheet of a workbook, by name or number"),
      N_ ("SHEET") },
    { "encoding", 0, 0, G_OPTION_ARG_STRING, &options.encoding, N_ ("The text encoding (default: UTF-8)"),
      "E" },
    { "decimal", 0, 0, G_OPTION_ARG_STRING, &decimal, N_ ("The decimal sign, if the table leaves it open"),
      "point|comma" },
    G_OPTION_ENTRY_NULL,
  };
  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
}

static gboolean
parse_seconds (const char *text, double *seconds, GError **error)
{
  if (text && !vt_number_parse (text, -1, '.', seconds))
    return vt_fail (error, VT_ERROR_USAGE, _ ("--from and --to take a number of seconds, not “%s”"), text);
  return TRUE;
}

static gboolean
parse_decimal (GError **error)
{
  if (g_strcmp0 (decimal, "point") == 0)
    options.decimal = '.';
  else if (g_strcmp0 (decimal, "comma") == 0)
    options.decimal = ',';
  else if (decimal)
    return vt_fail (error, VT_ERROR_USAGE, _ ("--decimal must be point or comma, not “%s”"), decimal);
  return TRUE;
}

static gboolean
choose_part (const VtSettlingCurve *curve, VtStraightPart *part, GError **error)
{
  gboolean both_ends_given = from && to;
  if (!both_ends_given && !vt_settling_find (curve, part, error))
    return FALSE;
  double start = curve->time[part->first], end = curve->time[part->last];
  return parse_seconds (from, &start, error) && parse_seconds (to, &end, error) &&
         vt_settling_between (curve, start, end, part, error);
}

static gboolean
print (const VtSettlingCurve *curve, const VtStraightPart *part, const VtRun *run, GError **error)
{
  double velocity = vt_settling_velocity (part), start = curve->time[part->first],
         end = curve->time[part->last];
  gsize count = part->last - part->first + 1;
  if (!json) {
    g_print (_ ("Initial settling velocity: %s cm/min\n"), VT_ROUNDED (velocity, 4));
    g_print (_ ("Straight part: %g to %g s, %zu of %zu readings, R² %s\n"), start, end, count, curve->n,
             VT_ROUNDED (part->r2, 4));
    return TRUE;
  }
  g_autoptr (JsonBuilder) builder = json_builder_begin_object (json_builder_new ());
  vt_json_add_number (builder, "velocity", velocity);
  json_builder_add_string_value (json_builder_set_member_name (builder, "unit"), "cm/min");
  vt_json_add_number (builder, "from", start);
  vt_json_add_number (builder, "to", end);
  vt_json_add_number (builder, "readings", (double) count);
  vt_json_add_number (builder, "r2", part->r2);
  return vt_cli_print_json (builder, run, error);
}

static gboolean
execute (const char *const *arguments, VtRun *run, GError **error)
{
  if (g_strv_length ((GStrv) arguments) != 1)
    return vt_fail (error, VT_ERROR_USAGE, _ ("Give one table of mud-line readings"));
  if (!vt_cli_check_output (plot, arguments, error) || !vt_cli_check_plot_format (plot, error))
    return FALSE;
  if (!parse_decimal (error))
    return FALSE;
  g_autoptr (VtMudLineTable) mud_line = vt_mud_line_load (arguments[0], &options, run, error);
  gsize columns[2];
  if (!mud_line || !vt_mud_line_find_columns (mud_line, (const char *const *) names, columns, error))
    return FALSE;
  g_autoptr (VtSettlingCurve) curve = vt_settling_curve_new (mud_line, columns, error);
  VtStraightPart part = { 0 };
  if (!curve || !choose_part (curve, &part, error))
    return FALSE;
  for (gsize i = 0; curve->warnings[i]; i++)
    vt_run_warn (run, "%s", curve->warnings[i]);
  const char *doubt = vt_settling_doubt (curve, &part);
  if (doubt)
    vt_run_warn (run, "%s", doubt);
  if (plot) {
    g_autoptr (VtFigure) figure = vt_settling_figure (curve, &part);
    if (!vt_figure_export (figure, plot, error))
      return FALSE;
  }
  return print (curve, &part, run, error);
}

const VtCommand vt_command_settling_rate = { "settling-rate", "CSV",
                                             N_ ("Find the initial settling velocity from mud-line readings"),
                                             add_options, execute };
