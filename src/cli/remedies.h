/* Messages as the commands give them: with the option that the remedy comes to. */
#pragma once

#include "base/run.h"

char *vt_cli_dup_message (const char *message, VtRemedy remedy); /* "Set the axis unit (--axis nm)" */
GStrv vt_cli_dup_warnings (const VtRun *run);
