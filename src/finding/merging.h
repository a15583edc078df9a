/* Makes one record of the findings of a rule that are one mistake, with their count. */
#pragma once

#include "finding/findings.h"

/* Some findings that are one mistake. Sets that turn out to be one are joined under the earliest.
 */
typedef struct Mistake {
    Finding first; /* its record is NULL once the mistake has been joined to an earlier one */
    size_t joined_to;
} Mistake;

/* To start one, zero it and set the first three. */
typedef struct Merger {
    Findings *findings;
    bool by_model; /* the same part of the same tile, or of an unchanged copy of the same scene */
    bool by_place; /* cells that touch, if only at a corner */
    LIST(Mistake) held;
    Table by_key; /* from a model or a place to the index of its mistake */
    SpriteId last_cell;
    Arena arena;
} Merger;

/* Copies what the finding points to. */
void merger_add(Merger *merger, Finding finding);
/* Passes on all that it holds, and frees the rest. */
void merger_finish(Merger *merger);
