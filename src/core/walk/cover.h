/* The pixels that a sprite takes up, as an area. */
#pragma once

#include "core/walk/area.h"

/* The pixels that the box reaches into, among which are all that the call below gives a sprite in
 * it. */
static inline SpritehitRect sh_reached_pixels(ShExtent box) {
    return sh_rect_between((int64_t)floor(box.x0), (int64_t)floor(box.y0),
                           (int64_t)floor(box.x1) + 1, (int64_t)floor(box.y1) + 1);
}

/*
 * Fills an empty area with the sprite's pixels within the clip. Under `thin_blocks`, a line or a
 * shape that is thinner than a pixel has every pixel that it runs through.
 */
SpritehitStatus sh_area_of_sprite(ShArea *area, const SpritehitSprite *sprite, SpritehitRect clip,
                                  bool thin_blocks);
