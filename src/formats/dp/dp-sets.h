/* D&P FTIR measurements: four files make a set, and a set makes one emissivity spectrum.
 *
 * Settings are named arrays, all optional: the numbers "temperature" (of the samples, in °C),
 * "plate-temperature" and "plate-emissivity", and a group "sets" with a group per sample file's path.
 * That may hold the same numbers for this set alone, and the paths of its "cold", "warm" and "plate" files.
 * A sample temperature that is not given is estimated. */
#pragma once

#include "data/dataset.h"
#include "formats/dp/dp-files.h"

#define VT_DP_SETTING_NAMES ((const char *const[]){ "temperature", "plate-temperature", "plate-emissivity" })

/* Where a dataset's extras keep what vt_dp_calibrate() returns: the groups "files" and "settings". */
#define VT_DP_EXTRAS "dp"

/* The columns that each set adds to the sample table. */
#define VT_DP_TEMPERATURE_COLUMN "temperature used"
#define VT_DP_ORIGIN_COLUMN "temperature origin"

/* The rows of a set's curves. The radiances are in W m-2 sr-1 um-1. */
typedef enum {
  VT_DP_WAVELENGTH,
  VT_DP_SAMPLE_RADIANCE,
  VT_DP_PLATE_RADIANCE,
  VT_DP_SKY_RADIANCE,
  VT_DP_BLACKBODY_RADIANCE, /* at the sample's temperature */
  VT_DP_EMISSIVITY,
  VT_DP_CURVES,
} VtDpCurve;

typedef struct {
  const VtDpFile *files[VT_DP_ROLES]; /* lent; NULL where the set lacks one */
  double temperature, plate_temperature, plate_emissivity;
  const char *origin;  /* of the temperature: "given", "estimated" or "ambient" */
  gboolean impossible; /* some emissivity is outside 0..1.05 */
  VtMatrix *curves;    /* NULL if it failed */
  char *failure;       /* why, or NULL */
  GPtrArray *warnings; /* texts */
} VtDpSet;

VtDpSet *vt_dp_set_new (const GArray *files, const VtDpFile *sample, const VtArrays *settings);
void vt_dp_set_free (VtDpSet *set);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (VtDpSet, vt_dp_set_free)

/* Replaces `*settings` by a copy with one entry set to `path` or, if that is NULL, to `number`; NaN unsets
 * it. The entry is that of the set of the sample file `sample`, or of all sets if that is NULL. */
void vt_dp_settings_change (VtArrays **settings, const char *sample, const char *name, const char *path,
                            double number);

/* Gives each D&P scan that has a number in `column` that number as its temperature. */
void vt_dp_settings_take_temperatures (VtArrays **settings, const VtDataset *dataset, const VtColumn *column);

/* Takes all the tidied files of an import, among which NULLs and other formats are left alone. Each D&P
 * sample's scan becomes emissivity on 8..14 um. Blackbody and plate files lose their scans. So does
 * a set that is incomplete or unusable, and its `failure` says why. Returns what is needed to review and
 * recompute the sets without their files, or NULL if there are none. */
VtArrays *vt_dp_calibrate (GPtrArray *raw_files, const VtArrays *settings);

/* What two imports returned, as one. Either may be NULL. */
VtArrays *vt_dp_merge (const VtArrays *earlier, const VtArrays *later);

/* Of a dataset: its D&P files, which may be none, and the settings in force, which may be NULL. */
GArray *vt_dp_dataset_files (const VtDataset *dataset);
const VtArrays *vt_dp_dataset_settings (const VtDataset *dataset);

/* A sealed copy whose D&P scans are recomputed with these settings. Sets that they complete are added. */
VtDataset *vt_dp_recompute (const VtDataset *dataset, const VtArrays *settings, GError **error);

/* The same with the sample temperatures, in °C, that `column` of this dataset gives. */
VtDataset *vt_dp_use_temperatures (const VtDataset *dataset, const VtColumn *column, GError **error);
