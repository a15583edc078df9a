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

/* From frames 0 to `available` - 1, in file order or as they play. `text` is NULL for all. */
bool frame_choice_make(FrameChoice *choice, Asset *asset, uint32_t available, const char *text,
                       bool as_played, Error *error);

/* Adds the frames of all the tags of this name, as they play. */
bool tag_gather(const Asset *asset, const char *name, Indices *found, Error *error);
