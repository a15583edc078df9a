/* Taking one frame out of a sheet. Grid cells, atlas frames and crops are all cuts. */
#pragma once

#include <spritehit/spritehit.h>

typedef struct ShCut {
    int32_t sheet_x, sheet_y; /* the top-left of what is stored on the sheet */
    int32_t w, h;             /* its size once upright */
    int32_t turns;            /* it is stored this many quarter turns clockwise, 0 to 3 */
    int16_t flip_x, flip_y;   /* once upright, it is mirrored */
    int32_t x, y;             /* where it lies in the frame; what sticks out is lost */
    int32_t frame_w, frame_h;
    const SpritehitMask *stencil; /* the pixels of the sheet that are its own; NULL for all */
} ShCut;

static inline ShCut sh_cut_plain(int32_t x, int32_t y, int32_t w, int32_t h) {
    return (ShCut){.sheet_x = x, .sheet_y = y, .w = w, .h = h, .frame_w = w, .frame_h = h};
}

/* Whether it would give the sheet back as it is. */
bool sh_cut_is_whole(const ShCut *cut, const SpritehitMask *sheet);

/* What the cut takes up on the sheet. */
SpritehitRect sh_cut_footprint(const ShCut *cut);

/* The sheet's pixel for x,y of the frame; false for a pixel that was trimmed away. */
bool sh_cut_source(const ShCut *cut, int64_t x, int64_t y, SpritehitPixel *source);

/* NULL without memory. */
SpritehitMask *sh_cut_mask(const ShCut *cut, const SpritehitMask *sheet);
