/* Bringing what an earlier release stored to the present format. Nothing else knows of older formats. */
#pragma once

#include "engine/storage/archive.h"

/* It only rearranges, and never fails: what is damaged stays so, for the loaders to refuse. */
VtArrays *vt_migrate_format_1 (VtArchiveKind kind, const VtArrays *contents);
