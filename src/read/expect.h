/* What is asked of a pair. */
#pragma once

#include <spritehit/spritehit.h>

typedef enum Expect { EXPECT_CLEAR, EXPECT_HIT, EXPECT_INSIDE, EXPECT_ANY, EXPECT_COUNT } Expect;

extern const char *const EXPECT_NAMES[EXPECT_COUNT];
extern const char *const METHOD_NAMES[SPRITEHIT_BY_EXACT + 1];

typedef struct Question {
    Expect expect;
    SpritehitQuery query;
    bool prefers_pixels; /* in place of auto: pixel, unless drawing could lose something */
} Question;
