/* The pixels of two sprites as two solids, so that one geometry serves the pixel method too. */
#pragma once

#include "core/exact/pair.h"

/* A sprite that does not snap is drawn into masks, within a window. */
typedef struct ShDrawing {
    SpritehitSprite sprite;
    SpritehitGroup *group;
    SpritehitMask **masks;
    size_t mask_count;
} ShDrawing;

/* It must not move, since its pair points into it. */
typedef struct ShView {
    ShPair pair;
    bool both_solid; /* else the pair is not set */
    bool whole;      /* nothing of either was left out */
    ShDrawing drawings[2];
} ShView;

/*
 * The two as the method sees them. `reach` holds every offset from a pixel of `a` to a pixel of `b`
 * that could matter, and under `all_of_a` none of `a` is left out. Close it after a failure too.
 */
SpritehitStatus sh_view_open(ShView *view, const ShSprite *a, const ShSprite *b,
                             SpritehitMethod method, ShExtent reach, bool all_of_a);
void sh_view_close(ShView *view);

/* The part of `own` that `other` reaches when it is offset by anything within `reach`. */
SpritehitRect sh_within_reach(SpritehitRect own, SpritehitRect other, ShExtent reach);

/* The gap of two that share no pixel; infinite if one covers none, or if it is `limit` or more. */
SpritehitStatus sh_pixels_gap(const ShSprite *a, const ShSprite *b, double limit, bool any,
                              double *gap);
