/*
 * A set of pixels, as stripes of rows that have the same runs. The rows of a tile map repeat, so
 * what an area costs follows its corners and not its size.
 */
#pragma once

#include "core/inner.h"

/* From x0 up to, but not including, x1. */
typedef struct ShSpan {
    int32_t x0, x1;
} ShSpan;

/* Rows from y0 up to y1. Its spans go from left to right, and no two of them touch. */
typedef struct ShStripe {
    int32_t y0, y1;
    uint32_t first, end;
} ShStripe;

/* All zero is an empty one. Its stripes go from the top down. Free it after a failure too. */
typedef struct ShArea {
    ShStripe *stripes;
    ShSpan *spans;
    size_t stripe_count, span_count, stripe_room, span_room;
} ShArea;

void sh_area_free(ShArea *area);

/* Makes room for one more item in an array that grows. False without memory. */
bool sh_make_room(void *items, size_t count, size_t *room, size_t item_size);

/* An area is built a stripe at a time: its spans from left to right, which may overlap, and then
 * its rows. */
SpritehitStatus sh_area_add_span(ShArea *area, int32_t x0, int32_t x1);
SpritehitStatus sh_area_end_stripe(ShArea *area, int32_t y0, int32_t y1);

/* These three fill an empty area. */
SpritehitStatus sh_area_of_rect(ShArea *area, SpritehitRect rect);
/* How many pixels both have. It is quickest with the smaller one second. */
int64_t sh_areas_share(const ShArea *a, const ShArea *b);
SpritehitStatus sh_area_without(ShArea *area, const ShArea *all, const ShArea *cutter);

/* Fills an empty area with the pixels that both have. */
SpritehitStatus sh_area_within(ShArea *area, const ShArea *one, const ShArea *other);

static inline SpritehitRect sh_span_rect(const ShStripe *stripe, ShSpan span) {
    return (SpritehitRect){span.x0, stripe->y0, (int64_t)span.x1 - span.x0,
                           (int64_t)stripe->y1 - stripe->y0};
}

SpritehitRect sh_area_bounds(const ShArea *area);
/* The first stripe that does not end above this row. */
size_t sh_area_stripe_from(const ShArea *area, int64_t y);
/* The first span of the stripe that does not end before this column. */
uint32_t sh_stripe_span_from(const ShArea *area, const ShStripe *stripe, int64_t x);
/* Finds the span that holds the pixel, if one does. */
bool sh_area_find(const ShArea *area, int64_t x, int64_t y, uint32_t *span);

/* `shared` is a rectangle of pixels that this span of the first area shares with the second. */
typedef void ShVisitShared(void *context, uint32_t span, SpritehitRect shared);

/* It costs what the second area holds, so that should be the smaller. */
void sh_area_visit_shared(const ShArea *area, const ShArea *other, ShVisitShared *visit,
                          void *context);

/*
 * The least gap between a pixel of each, which is 0 for neighbours; infinite if one is empty. It
 * also finds the pixel of the first that has it.
 */
double sh_area_gap(const ShArea *area, const ShArea *other, SpritehitPixel *pixel);
