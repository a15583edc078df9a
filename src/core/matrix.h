/* Vectors, and the transforms that act on them. */
#pragma once

#include "core/rect.h"

#include <math.h>

#define SH_PI 3.14159265358979323846
#define SH_IDENTITY ((SpritehitMatrix){.a = 1, .d = 1})

static inline SpritehitVector sh_plus(SpritehitVector a, SpritehitVector b) {
    return (SpritehitVector){a.x + b.x, a.y + b.y};
}

static inline SpritehitVector sh_minus(SpritehitVector a, SpritehitVector b) {
    return (SpritehitVector){a.x - b.x, a.y - b.y};
}

static inline SpritehitVector sh_times(SpritehitVector vector, double factor) {
    return (SpritehitVector){vector.x * factor, vector.y * factor};
}

static inline double sh_dot(SpritehitVector a, SpritehitVector b) {
    return a.x * b.x + a.y * b.y;
}

static inline double sh_cross(SpritehitVector a, SpritehitVector b) {
    return a.x * b.y - a.y * b.x;
}

static inline double sh_length(SpritehitVector vector) {
    return sqrt(sh_dot(vector, vector));
}

/* A quarter turn clockwise, on screen. */
static inline SpritehitVector sh_normal(SpritehitVector vector) {
    return (SpritehitVector){-vector.y, vector.x};
}

static inline bool sh_is_whole(SpritehitVector vector) {
    return vector.x == floor(vector.x) && vector.y == floor(vector.y);
}

static inline SpritehitVector sh_transform(const SpritehitMatrix *m, SpritehitVector point) {
    return (SpritehitVector){m->a * point.x + m->c * point.y + m->e,
                             m->b * point.x + m->d * point.y + m->f};
}

static inline SpritehitVector sh_transform_linear(const SpritehitMatrix *m,
                                                  SpritehitVector vector) {
    return (SpritehitVector){m->a * vector.x + m->c * vector.y, m->b * vector.x + m->d * vector.y};
}

/* Whether it keeps upright edges upright or level. */
static inline bool sh_is_upright(const SpritehitMatrix *m) {
    return (m->b == 0 && m->c == 0) || (m->a == 0 && m->d == 0);
}

/* The box round the transformed one. */
ShExtent sh_transform_extent(const SpritehitMatrix *m, ShExtent extent);
/* The linear part of `outer`, applied after `inner`. */
SpritehitMatrix sh_compose_linear(const SpritehitMatrix *outer, const SpritehitMatrix *inner);
static inline SpritehitMatrix sh_compose(const SpritehitMatrix *outer,
                                         const SpritehitMatrix *inner) {
    SpritehitMatrix both = sh_compose_linear(outer, inner);
    both.e += outer->e;
    both.f += outer->f;
    return both;
}

/* Of the linear part. False when that is singular, or differs from it only by rounding. */
bool sh_invert(const SpritehitMatrix *m, SpritehitMatrix *inverse);
/* The cosine and sine, exact at quarter turns. */
SpritehitVector sh_direction(double degrees);
