/* What is asked of a pair. */
#pragma once

#include "read/json.h"

#include <spritehit/spritehit.h>

typedef enum Expect { EXPECT_CLEAR, EXPECT_HIT, EXPECT_INSIDE, EXPECT_ANY, EXPECT_COUNT } Expect;

extern const char *const EXPECT_NAMES[EXPECT_COUNT];
extern const char *const METHOD_NAMES[SPRITEHIT_BY_EXACT + 1];

typedef struct Question {
    Expect expect;
    SpritehitQuery query;
    double tolerance; /* under clear, a collision passes if its push is no longer */
    bool chose_method;
    bool prefers_pixels; /* in place of auto: pixel, unless drawing could lose something */
    bool trusts_pixels;  /* with that: even where it could, except for a line */
} Question;

/*
 * Sets what the object's members say of a question, as in a rule or a row. The caller reads those
 * that are among `others`. Any other member is an error, which sets *key.
 */
bool question_from_json(Question *question, const Json *object, Words others, const char **key,
                        Error *error);
/* Reads one member of such an object. */
bool question_key_from_json(Question *question, const Json *value, Error *error);
