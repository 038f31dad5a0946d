#include "engine/validation/lab-doubts.h"

void
vt_result_warn_of_lab_values (const VtResult *result, VtRun *run)
{
}
