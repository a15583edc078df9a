/* Every move of one frame that makes it share a pixel with another. */
#pragma once

#include "record/sprite.h"

typedef struct ReachRecord {
    Record record;
    SpritehitSprite moves;  /* it covers the pixel x,y for each move by x,y */
    const char *spans[2];   /* of those along each axis, as JSON */
    bool is_one_of_several; /* targets, so its own must be named */
} ReachRecord;

/* Its spans along one axis, 0 for x, as JSON or in words. */
void say_spans(Bytes *text, const SpritehitSprite *moves, int axis, bool as_json);
