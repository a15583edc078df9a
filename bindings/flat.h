/* spritehit_check over plain numbers, which other languages pass more easily than structs. */
#pragma once

#include <spritehit/spritehit.h>

typedef struct FlatSprite {
    SpritehitVector position, size, origin, scale;
    double rotate, flip_x, flip_y;
    SpritehitMatrix matrix;
} FlatSprite;

typedef struct FlatQuestion {
    FlatSprite sprites[2];
    double method, touching, clearance, measure, inside;
} FlatQuestion;

/* What is not known is NaN. */
typedef struct FlatAnswer {
    double collide, method, pixels, gap, inside;
    SpritehitVector first, corner, size, push, centroid, normal;
} FlatAnswer;

SpritehitStatus flat_check(const SpritehitMask *a, const SpritehitMask *b,
                           const FlatQuestion *question, FlatAnswer *answer);
