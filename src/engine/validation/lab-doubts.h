/* What a run's own errors say of its lab values. */
#pragma once

#include "engine/validation/result.h"

/* Warns of the samples whose lab values are far from their predictions. The result is sealed. */
void vt_result_warn_of_lab_values (const VtResult *result, VtRun *run);
