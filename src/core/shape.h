/* Rectangles and circles in real numbers: the box and shape methods. */
#pragma once

#include "core/sprite.h"

typedef struct ShShape {
    bool round;
    SpritehitVector centre;
    SpritehitVector axis; /* a rectangle's own x, of length 1 */
    SpritehitVector half; /* half its sides; for a circle, the radius twice */
} ShShape;

typedef struct ShShapePair {
    ShShape a, b;
    double tolerance; /* an overlap or gap under this is touching */
} ShShapePair;

/* Neither sprite may be empty, and unless the method is BOX both must be shapes. */
ShShapePair sh_shape_pair(const ShSprite *a, const ShSprite *b, SpritehitMethod method);

/* The gap; 0 when they touch, and negative when they overlap. */
double sh_shapes_separation(const ShShapePair *pair);

/* When `a`, sliding, begins to overlap `b`; else SH_NO_CONTACT. */
double sh_shapes_contact(const ShShapePair *pair, SpritehitVector slide);
