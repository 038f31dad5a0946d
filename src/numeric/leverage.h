#pragma once

#include "base/run.h"

/* How unusual each row of a finite matrix is among the others: about 1 on average. Free it with g_free(). */
double *vt_leverage (const VtMatrix *x, VtRun *run, GError **error);
