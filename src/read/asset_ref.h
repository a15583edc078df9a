/* Which frames of which file, and what in them is solid: the whole of the cache's key. */
#pragma once

#include "image/image.h"

/* How frames are cut. It has no padding, so it can be part of a key. */
typedef struct Slicing {
    int32_t cell_w, cell_h, margin, spacing; /* cell_w is 0 without a grid */
    int32_t cropped, crop_x, crop_y, crop_w, crop_h;
    int32_t as_still; /* as level editors take an image: only its first frame, which is not named */
} Slicing;

typedef struct AssetRef {
    const char *path;  /* NULL for a shape, and for an image that is refused */
    const char *frame; /* NULL for all */
    InputAccess access;
    bool has_threshold; /* else the run's applies */
    Solidity solidity;
    Slicing slicing;
} AssetRef;
