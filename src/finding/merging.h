/* Makes one finding of the failures of a rule that are one mistake. */
#pragma once

#include "finding/findings.h"

/* If it returns false, the draft is a new mistake, and must be the next item of the list. */
bool merge_into_earlier(Findings *findings, Stage *stage, Finding *draft);
