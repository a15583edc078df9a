/* Rectangles: of whole pixels, and of real numbers. */
#pragma once

#include <spritehit/spritehit.h>

#include <math.h>

static inline int64_t sh_min(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static inline int64_t sh_max(int64_t a, int64_t b) {
    return a > b ? a : b;
}

/* From x0,y0 up to, but not including, x1,y1. */
static inline SpritehitRect sh_rect_between(int64_t x0, int64_t y0, int64_t x1, int64_t y1) {
    return x0 < x1 && y0 < y1 ? (SpritehitRect){x0, y0, x1 - x0, y1 - y0} : (SpritehitRect){0};
}

static inline SpritehitRect sh_rect_meet(SpritehitRect a, SpritehitRect b) {
    return sh_rect_between(sh_max(a.x, b.x), sh_max(a.y, b.y), sh_min(a.x + a.w, b.x + b.w),
                           sh_min(a.y + a.h, b.y + b.h));
}

static inline SpritehitRect sh_rect_join(SpritehitRect a, SpritehitRect b) {
    if (!a.w || !b.w)
        return a.w ? a : b;
    return sh_rect_between(sh_min(a.x, b.x), sh_min(a.y, b.y), sh_max(a.x + a.w, b.x + b.w),
                           sh_max(a.y + a.h, b.y + b.h));
}

static inline SpritehitRect sh_rect_grow(SpritehitRect rect, int64_t by) {
    return (SpritehitRect){rect.x - by, rect.y - by, rect.w + 2 * by, rect.h + 2 * by};
}

static inline int64_t sh_rect_area(SpritehitRect rect) {
    return rect.w * rect.h;
}

static inline double sh_squared_length(SpritehitPixel move) {
    return (double)move.x * (double)move.x + (double)move.y * (double)move.y;
}

/* Of two moves of one length, the one with the least y comes first, and then the least x. */
static inline bool sh_is_shorter(SpritehitPixel move, SpritehitPixel than) {
    double excess = sh_squared_length(move) - sh_squared_length(than);
    return excess < 0 ||
           (excess == 0 && (move.y < than.y || (move.y == than.y && move.x < than.x)));
}

typedef struct ShExtent {
    double x0, y0, x1, y1;
} ShExtent;

/* It holds no point, and joining it to another changes nothing. */
#define SH_NO_EXTENT ((ShExtent){INFINITY, INFINITY, -INFINITY, -INFINITY})
#define SH_WHOLE_PLANE ((ShExtent){-INFINITY, -INFINITY, INFINITY, INFINITY})

/* Unlike fmin and fmax these need no call, as they make no promise about NaN. */
static inline double sh_least(double a, double b) {
    return a < b ? a : b;
}

static inline double sh_most(double a, double b) {
    return a > b ? a : b;
}

static inline ShExtent sh_extent_at(SpritehitVector point) {
    return (ShExtent){point.x, point.y, point.x, point.y};
}

static inline ShExtent sh_extent_join(ShExtent a, ShExtent b) {
    return (ShExtent){sh_least(a.x0, b.x0), sh_least(a.y0, b.y0), sh_most(a.x1, b.x1),
                      sh_most(a.y1, b.y1)};
}

/* Every sum of a point of `a` and a point of `b`. */
static inline ShExtent sh_extent_add(ShExtent a, ShExtent b) {
    return (ShExtent){a.x0 + b.x0, a.y0 + b.y0, a.x1 + b.x1, a.y1 + b.y1};
}

static inline ShExtent sh_extent_subtract(ShExtent a, ShExtent b) {
    return (ShExtent){a.x0 - b.x1, a.y0 - b.y1, a.x1 - b.x0, a.y1 - b.y0};
}

static inline ShExtent sh_extent_grow(ShExtent extent, double by) {
    return sh_extent_add(extent, (ShExtent){-by, -by, by, by});
}

static inline bool sh_extents_meet(ShExtent a, ShExtent b) {
    return a.x0 <= b.x1 && b.x0 <= a.x1 && a.y0 <= b.y1 && b.y0 <= a.y1;
}

static inline ShExtent sh_extent_of(SpritehitRect rect) {
    return (ShExtent){(double)rect.x, (double)rect.y, (double)(rect.x + rect.w),
                      (double)(rect.y + rect.h)};
}

static inline SpritehitVector sh_extent_centre(ShExtent extent) {
    return (SpritehitVector){(extent.x0 + extent.x1) / 2, (extent.y0 + extent.y1) / 2};
}

/* Parts it across its width or else its height, on a multiple of `unit` from its corner. */
static inline void sh_rect_halve(SpritehitRect whole, bool across, int64_t unit,
                                 SpritehitRect halves[2]) {
    int64_t first = ((across ? whole.w : whole.h) + unit - 1) / unit / 2 * unit;
    halves[0] = halves[1] = whole;
    if (across) {
        halves[0].w = first;
        halves[1].x += first;
        halves[1].w -= first;
    } else {
        halves[0].h = first;
        halves[1].y += first;
        halves[1].h -= first;
    }
}
