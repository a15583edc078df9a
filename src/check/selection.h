/* Which frames the FRAME of a sprite means. */
#pragma once

#include "check/source.h"

typedef struct Selection {
    uint32_t first, count;
    uint32_t *indices; /* in place of `first` when they are no plain range; in the source's arena */
    bool plural;       /* asked for as several, even if only one matched */
} Selection;

static inline uint32_t selection_at(const Selection *selection, size_t position) {
    return selection->indices ? selection->indices[position]
                              : selection->first + (uint32_t)position;
}

/* From frames 0 to `available` - 1, in file order. `text` is NULL for all of them. */
bool selection_make(Selection *selection, Source *source, uint32_t available, const char *text,
                    Error *error);

/* Puts an atlas's frames in the order in which they play. */
void selection_order_for_lockstep(Selection *selection, Source *source);
