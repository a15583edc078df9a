/* Makes one record of the findings of a rule that are one mistake, with their count. */
#pragma once

#include "scene/findings.h"

/* To start one, zero it and set the first two. */
typedef struct Merger {
    Findings *findings;
    bool by_model; /* the same part of the same tile, or of an unchanged copy of the same scene */
    LIST(Finding) held;
    Table by_key;
} Merger;

/* Copies what the finding points to. */
void merger_add(Merger *merger, Finding finding);
/* Passes on all that it holds, and frees the rest. */
void merger_finish(Merger *merger);
