/* Which frames the FRAME of a sprite means. */
#pragma once

#include "asset/asset.h"

typedef struct FrameChoice {
    uint32_t first, count;
    uint32_t *indices; /* in place of `first` when they are no plain range; in the asset's arena */
    bool plural;       /* asked for as several, even if only one matched */
} FrameChoice;

static inline uint32_t frame_choice_at(const FrameChoice *choice, size_t position) {
    return choice->indices ? choice->indices[position] : choice->first + (uint32_t)position;
}

/* From frames 0 to `available` - 1, in file order. `text` is NULL for all of them. */
bool frame_choice_make(FrameChoice *choice, Asset *asset, uint32_t available, const char *text,
                       Error *error);

/* Puts an atlas's frames in the order in which they play. */
void frame_choice_order_for_lockstep(FrameChoice *choice, Asset *asset);
