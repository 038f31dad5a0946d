/* What the tests of stored files and calibrations share with the fuzzer. */
#pragma once

#include "engine/calibration/prediction.h"
#include "engine/storage/archive.h"

/* Validates a recipe, given as words: targets, and specs after "step=", "model=" or "split=", or "log=T". */
GPtrArray *vt_test_results (const VtDataset *dataset, const char *words);
VtCalibration *vt_test_calibrate (const VtDataset *dataset, const char *words);
VtPrediction *vt_test_predict (const VtCalibration *calibration, const VtDataset *dataset);

/* The same scans with other values, on `axis` or, if that is NULL, the same one. */
VtDataset *vt_test_with_values (const VtDataset *dataset, const VtAxis *axis, const VtMatrix *values);

/* Same names in the same order, and every value the same to the bit. */
void vt_assert_same_arrays (const VtArrays *a, const VtArrays *b);

/* A copy in which one entry, counted depth first, is spoilt in one of VT_TEST_DAMAGES ways. NULL if the tree
 * has no such entry. */
#define VT_TEST_DAMAGES 10
VtArrays *vt_test_damage (const VtArrays *arrays, gsize entry, guint way);

/* Builds a study or calibration and, if it loads, does all that the program would with it. Returns whether it
 * loaded. */
gboolean vt_test_exercise (VtArchiveKind kind, const VtArrays *contents);

/* The contents of a file, which must be sound. */
VtArrays *vt_test_unpack (VtArchiveKind kind, const char *path);
