/* The frames that a sprite takes from its source. Sprites that take the same ones share a reel. */
#pragma once

#include "check/selection.h"
#include "read/spec.h"

/* How frames are cut. It has no padding, so it can be part of a key. */
typedef struct Slicing {
    int32_t cell_w, cell_h, margin, spacing; /* cell_w is 0 without a grid */
    int32_t crop_x, crop_y, crop_w, crop_h;  /* crop_w is -1 without a crop */
} Slicing;

Slicing slicing_of(const SpriteSpec *spec);

typedef struct Reel {
    Source *source;
    Slicing slicing;
    Selection selection;
    bool labelled;               /* records name its frames */
    const SpritehitMask **masks; /* NULL until cut */
} Reel;

typedef struct ReelFrame {
    const Frame *sheet;
    ShCut cut;
    const char *name; /* NULL outside an atlas */
    uint32_t number;
    bool has_pivot;
    SpritehitVector pivot;
} ReelFrame;

/* Verifies the frames, but cuts no mask. All its memory is the source's. */
bool reel_make(Reel *reel, Source *source, const SpriteSpec *spec, Error *error);
bool reel_cut_masks(Reel *reel, Error *error);
ReelFrame reel_frame(const Reel *reel, size_t position);
