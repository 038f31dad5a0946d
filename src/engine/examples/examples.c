#include "engine/examples/examples.h"

#include "engine/examples/simulated/simulated.h"
#include "formats/import/import.h"

#define RESOURCES "/io/github/vitrain/Vitrain/examples/"
#define SIMULATION_SEED 1

static VtDataset *
load_draft (const char *name, const VtImportOptions *options, VtRun *run, GError **error)
{
  g_autofree char *path = g_strconcat (RESOURCES, name, NULL);
  g_autoptr (GBytes) table = g_resources_lookup_data (path, 0, NULL);
  g_autoptr (VtDataset) loaded = vt_import_bytes (name, table, options, run, error);
  return loaded ? vt_dataset_draft (loaded) : NULL;
}

static VtColumn *
describe (VtDataset *draft, const char *name, const char *unit)
{
  VtColumn *column = vt_dataset_edit_column (draft, vt_dataset_column (draft, name, NULL));
  column->unit = g_strdup (unit);
  return column;
}

static VtDataset *
load_tecator (VtRun *run, GError **error)
{
  VtDataset *draft =
      load_draft ("tecator_nir.csv",
                  &(VtImportOptions){ .unit = VT_UNIT_NM, .quantity = VT_QUANTITY_ABSORBANCE }, run, error);
  if (!draft)
    return NULL;
  g_autoptr (GBytes) permission = g_resources_lookup_data (RESOURCES "tecator_nir.txt", 0, NULL);
  draft->note = g_strchomp (g_strdup (g_bytes_get_data (permission, NULL)));
  describe (draft, "water", "%");
  describe (draft, "fat", "%");
  describe (draft, "protein", "%");
  return draft;
}

static VtDataset *
load_settling (VtRun *run, GError **error)
{
  static const struct {
    const char *name, *unit;
  } columns[] = { { "concentration", "g/L" }, { "coagulant", "kg/t" },
                  { "flocculant", "kg/t" },   { "ph" },
                  { "hardness", "mg/L" },     { "fines", "%" },
                  { "velocity", "cm/min" },   { "turbidity", "NTU" },
                  { "sediment", "cm" },       { "zeta", "mV" } };
  const gsize n_inputs = 6;
  char *inputs[G_N_ELEMENTS (columns)] = { NULL };
  for (gsize i = 0; i < n_inputs; i++)
    inputs[i] = (char *) columns[i].name;
  VtDataset *draft = load_draft ("settling.csv", &(VtImportOptions){ .inputs = inputs }, run, error);
  if (!draft)
    return NULL;
  for (gsize i = 0; i < G_N_ELEMENTS (columns); i++)
    describe (draft, columns[i].name, columns[i].unit);
  VtColumn *interpolated = describe (draft, "interpolated", NULL);
  interpolated->role = VT_ROLE_NOTE;
  for (gsize i = 0; i < draft->n_scans; i++)
    if (g_str_equal (interpolated->texts[i], "yes"))
      draft->scans[i].excluded = g_strdup (_ ("Lies on the straight line between two other tests"));
  draft->note = g_strdup (
      _ ("Measured and published by the authors of “Toward Mechanism-Driven Control: A Soft-Sensor for Zeta "
         "Potential and Settling-Decisive Parameters in Coal Slime Water Treatment”, in its Table A1."));
  return draft;
}

static const VtExample tecator = {
  "tecator",
  N_ ("Tecator meat"),
  N_ ("Fat, water and protein of 215 samples from real near-infrared spectra"),
  N_ ("Press Train, then switch SNV off on the Preprocess page and train again. The residuals of PLS bend, "
      "so try Find Best on the Models page."),
  .real = load_tecator,
  .targets = "fat",
  .steps = "snv",
  .models = "pls",
  .splits = "kfold",
};

static const VtExample settling = {
  "settling",
  N_ ("Settling tests"),
  N_ ("Real tests of coal slime water: six process inputs and four outputs"),
  N_ ("37 of the 100 tests are excluded: all four of their outputs lie on the straight line between two "
      "other tests, which would flatter any model. "
      "Train, compare held-out with training figures, then press Use in Predict for dosing advice."),
  .real = load_settling,
  .targets = "velocity turbidity sediment zeta",
  .log_targets = "turbidity",
  .steps = "",
  .models = "gp elm",
  .splits = "random:repeats=5",
};

static const VtExample gangue = {
  "gangue",
  N_ ("Gangue emissivity"),
  N_ ("Carbon hides the troughs of kaolinite and quartz at 8–14 µm"),
  N_ ("The spectra are coloured by fixed carbon: look at the troughs near 9.6 µm, then at the band-pair map "
      "on "
      "the Bands page. Both gangue recipes on the Models page fit these data."),
  .simulated = vt_simulate_gangue,
  .targets = "fixed_carbon",
  .steps = "",
  .models = "pls band-pair",
  .splits = "kfold",
};

static const VtExample sorting = {
  "sorting",
  N_ ("Coal or gangue"),
  N_ ("Reflectance at 350–2500 nm, as from an SVC, with three scans of each lump"),
  N_ ("Gangue shows clay at 1400 and 2200 nm, but dirty coal does too. Train and read the confusion matrix, "
      "then tick “Leave a group out” on the Split page, choose the column “mine” and train again."),
  .simulated = vt_simulate_sorting,
  .targets = "class",
  .steps = "snv",
  .models = "pls svm",
  .splits = "kfold",
};

static const VtExample libs = {
  "libs",
  N_ ("Coal by LIBS"),
  N_ ("Ash, volatile matter and calorific value from emission lines"),
  N_ ("Zoom in on the labelled lines on the Preprocess page. The LIBS recipe on the Models page shows how "
      "much the choice of split changes a figure."),
  .simulated = vt_simulate_libs,
  .targets = "ash",
  .steps = "libs-lines",
  .models = "pls forest",
  .splits = "kfold",
};

static const VtExample tailings = {
  "tailings",
  N_ ("Settling tailings"),
  N_ ("Five ash classes, each sample scanned five times as it settles"),
  N_ ("Coal sinks fast and clay stays up, so the class shows in how a spectrum changes. Look at one sample "
      "through time on the Preprocess page, then run the tailings recipe on the Models page."),
  .simulated = vt_simulate_tailings,
  .targets = "class",
  .steps = "savgol drift min-max",
  .models = "elm dsfn",
  .splits = "random:test=0.2",
};

static const VtExample chance = {
  "chance",
  N_ ("A lesson on chance"),
  N_ ("Pure noise, whose best band pair looks convincing"),
  N_ ("The spectra and the target are random numbers. On the Bands page the best pair still gives a fine "
      "scatter plot, but it stays below the chance line. "
      "Press Train: on held-out samples it does no better than the mean."),
  .simulated = vt_simulate_noise,
  .stream = 1, /* a typical draw: stream 0 is of the one in 20 that cross the chance line */
  .targets = "random_number",
  .steps = "",
  .models = "band-pair",
  .splits = "kfold:repeats=5",
};

const VtExample *const *
vt_examples (void)
{
  static const VtExample *const examples[] = { &tecator, &settling, &gangue, &sorting,
                                               &libs,    &tailings, &chance, NULL };
  return examples;
}

static void
set_methods (GPtrArray *specs, VtMethodKind kind, const char *list)
{
  g_auto (GStrv) texts = g_strsplit (list, " ", -1);
  g_ptr_array_set_size (specs, 0);
  g_ptr_array_extend_and_steal (specs, vt_specs_from_texts (kind, (const char *const *) texts, NULL));
}

static VtStudy *
make_study (const VtExample *example, VtRun *run, GError **error)
{
  g_autoptr (VtRun) fixed = vt_run_new (NULL, SIMULATION_SEED, 1);
  g_autoptr (gsl_rng) rng = vt_run_rng (fixed, example->stream);
  g_assert (example->real || example->simulated);
  VtDataset *draft = example->real ? example->real (run, error) : example->simulated (rng);
  if (!draft)
    return NULL;
  g_autofree char *credit = draft->note;
  draft->note =
      g_strconcat (_ (example->note), "\n\n",
                   credit ? credit : _ ("These data are simulated, and no evidence of accuracy."), NULL);
  g_free (draft->title);
  draft->title = g_strdup (_ (example->title));

  VtStudy *study = vt_study_new ();
  study->dataset = vt_dataset_seal (draft);
  g_strfreev (study->targets);
  study->targets = g_strsplit (example->targets, " ", -1);
  g_strfreev (study->log_targets);
  study->log_targets = g_strsplit (example->log_targets ? example->log_targets : "", " ", -1);
  set_methods (study->steps, VT_METHOD_STEP, example->steps);
  set_methods (study->models, VT_METHOD_MODEL, example->models);
  set_methods (study->splits, VT_METHOD_SPLIT, example->splits);
  return study;
}

VtStudy *
vt_example_open (const char *id, VtRun *run, GError **error)
{
  g_autoptr (GString) known = g_string_new (NULL);
  for (const VtExample *const *example = vt_examples (); *example; example++) {
    if (g_str_equal ((*example)->id, id))
      return make_study (*example, run, error);
    g_string_append_printf (known, "%s%s", known->len ? ", " : "", (*example)->id);
  }
  vt_fail (error, VT_ERROR_USAGE, _ ("There is no example “%s”. The examples are: %s"), id, known->str);
  return NULL;
}
