/* Excluding samples that stand out in the Preprocess page's PCA. */
#pragma once

#include "app/page.h"

/* Asks for a reason, and then excludes the samples that are selected in the page's document. */
void vt_ask_to_exclude_outliers (VtPage *page);
