/* vitrain-cli methods: the registry, for people or as JSON. */
#include <stdio.h>

#include "cli/command.h"
#include "methods/method.h"

static const struct {
  VtMethodKind kind;
  const char *key, *title;
} kinds[] = {
  { VT_METHOD_STEP, "steps", N_ ("Steps (--step)") },
  { VT_METHOD_MODEL, "models", N_ ("Models (--model)") },
  { VT_METHOD_SPLIT, "splits", N_ ("Splits (--split)") },
};

static gboolean as_json;

static void
add_options (GOptionContext *context)
{
  static const GOptionEntry entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_ ("Print JSON") },
    G_OPTION_ENTRY_NULL,
  };
  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
}

static const char *
help_of (const VtParam *param)
{
  return _ (param->help ? param->help : param->label);
}

static void
print_method (const VtMethod *method)
{
  printf ("  %-16s %s\n", method->id, _ (method->summary));
  for (const VtParam *param = method->params; param && param->key; param++) {
    g_autofree char *allowed = vt_param_describe (param);
    g_autofree char *setting = g_strconcat (param->key, "=", param->fallback, NULL);
    printf ("      %-24s %s [%s]\n", setting, help_of (param), allowed);
  }
}

static void
build_method (JsonBuilder *builder, const VtMethod *method)
{
  json_builder_begin_object (builder);
  vt_cli_json_add_text (builder, "id", method->id);
  vt_cli_json_add_text (builder, "label", _ (method->label));
  vt_cli_json_add_text (builder, "summary", _ (method->summary));
  vt_cli_json_add_text (builder, "source", method->source);
  json_builder_begin_array (json_builder_set_member_name (builder, "parameters"));
  for (const VtParam *param = method->params; param && param->key; param++) {
    g_autofree char *allowed = vt_param_describe (param);
    json_builder_begin_object (builder);
    vt_cli_json_add_text (builder, "key", param->key);
    vt_cli_json_add_text (builder, "default", param->fallback);
    vt_cli_json_add_text (builder, "allowed", allowed);
    vt_cli_json_add_text (builder, "help", help_of (param));
    json_builder_end_object (builder);
  }
  json_builder_end_object (json_builder_end_array (builder));
}

static void
print_text (void)
{
  for (gsize k = 0; k < G_N_ELEMENTS (kinds); k++) {
    printf ("%s%s\n", k > 0 ? "\n" : "", _ (kinds[k].title));
    for (const VtMethod *const *method = vt_methods (kinds[k].kind); *method; method++)
      print_method (*method);
  }
}

static gboolean
print_json (const VtRun *run, GError **error)
{
  g_autoptr (JsonBuilder) builder = json_builder_begin_object (json_builder_new ());
  for (gsize k = 0; k < G_N_ELEMENTS (kinds); k++) {
    json_builder_begin_array (json_builder_set_member_name (builder, kinds[k].key));
    for (const VtMethod *const *method = vt_methods (kinds[k].kind); *method; method++)
      build_method (builder, *method);
    json_builder_end_array (builder);
  }
  return vt_cli_print_json (builder, run, error);
}

static gboolean
execute (const char *const *arguments, VtRun *run, GError **error)
{
  if (arguments[0])
    return vt_fail (error, VT_ERROR_USAGE, _ ("This command takes no file, but got “%s”"), arguments[0]);
  if (as_json)
    return print_json (run, error);
  print_text ();
  return TRUE;
}

const VtCommand vt_command_methods = { "methods", "",
                                       N_ ("List the steps, models and splits with their parameters"),
                                       add_options, execute };
