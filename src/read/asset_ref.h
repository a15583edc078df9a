/* Which frames of which file, and what in them is solid: all that the cache is asked. */
#pragma once

#include "image/image.h"

#include <string.h>

/* Of the files that, in a folder of art, stand in place of the images that they own. */
#define OWNER_ENDINGS ".yy"

/* How frames are cut. It has no padding, so it can be part of a key. */
typedef struct Slicing {
    int32_t cell_w, cell_h, margin, spacing; /* cell_w is 0 without a grid */
    int32_t is_guessed;                      /* the cell is to be found from the pixels */
    int32_t is_loose; /* a file that the grid does not fit is taken as it is */
    int32_t cropped, crop_x, crop_y, crop_w, crop_h;
    int32_t as_still; /* as level editors take an image: only its first frame, which is not named */
} Slicing;

/* Stands before each term of `layers` in place of the + between them, which a name may hold. */
#define LAYER_SEPARATOR "\n"

typedef struct AssetRef {
    const char *path;   /* NULL for a shape, and for an image that is refused */
    const char *folder; /* of the file that names it, with which `path` may start; or NULL */
    const char *frame;  /* NULL for all */
    const char *layers, *slice; /* each may be NULL */
    InputAccess access;
    bool has_threshold; /* else the run's applies */
    bool wants_colours; /* even if the run keeps none */
    Solidity solidity;
    Slicing slicing;
    int64_t stated_w, stated_h; /* the size that the level gives the image; 0 where it gives none */
} AssetRef;

/* The glob of a frame that is written slice:GLOB; else NULL. */
static inline const char *slices_as_frames(const char *frame) {
    return frame && !strncmp(frame, "slice:", strlen("slice:")) ? frame + strlen("slice:") : NULL;
}

/* For a frame that is written mask or mask:FRAMES, which frames of the mask it means; else NULL. */
static inline const char *frames_of_the_mask(const char *frame) {
    if (frame && !strncmp(frame, "mask:", strlen("mask:")))
        return frame + strlen("mask:");
    return frame && !strcmp(frame, "mask") ? "*" : NULL;
}

/* How many whole cells fit along one side of a sheet. Without a grid, the sheet is one cell. */
static inline int32_t slicing_cells_along(const Slicing *slicing, int side, int32_t cell_side) {
    int32_t room = side - slicing->margin + slicing->spacing;
    return !cell_side ? 1 : room > 0 ? room / (cell_side + slicing->spacing) : 0;
}

/* Leaves the crop as it is. */
static inline void slicing_take_grid(Slicing *slicing, const Slicing *from) {
    memcpy(slicing, from, offsetof(Slicing, cropped));
}
