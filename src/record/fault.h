/*
 * What is wrong with one thing, in the words of the rule that found it. A kind of rule that is not
 * about a pair fills in one of these, and so needs no kind of record of its own.
 */
#pragma once

#include "record/sprite.h"

/* The ways in which a finding can get worse. A larger number is always worse. */
typedef enum Measure {
    MEASURE_PIXELS,
    MEASURE_CELLS,
    MEASURE_DEPTH,     /* the area in which two boxes overlap, where no pixel is counted */
    MEASURE_SHORTFALL, /* what a gap lacks of the clearance */
    MEASURE_GAP,       /* how far a thing is from what it should meet */
    MEASURE_DROP,      /* how far a thing must move up or down to stand */
    MEASURE_COUNT,
} Measure;

/* A field that only some faults have. One that is all zero is left out. */
typedef struct Detail {
    Field field;
    Value value;
} Detail;

/* How a fault treats the sprite `b` of its record. */
typedef enum Other {
    OTHER_UNSAID,
    OTHER_NAMED,              /* its name follows the words */
    OTHER_NEAREST,            /* it came nearest to satisfying the rule, and pictures show it */
    OTHER_NEAREST_AND_LISTED, /* that, and it has fields too */
} Other;

/* It is about the sprite `a` of its record, or else about the record's area, or else its level. */
typedef struct FaultRecord {
    Record record;
    const char *expect;      /* the name of the kind of rule */
    const char *words;       /* what follows the thing's name: "floats 9 px above walls" */
    const char *plain_words; /* the same for a designer, or NULL if they do not differ */
    const char *shortfall;   /* for a standard check to put after its complaint; or NULL */
    SpritehitPixel move;     /* of its thing, that would mend it; or 0,0 */
    const char *known_by;    /* what else tells it from the other faults of its rule, or NULL */
    const char *mistake;   /* under standard checks, the faults of a level that share this text are
                              one finding */
    bool is_a_consequence; /* of where its thing lies, which an earlier check has judged */
    bool is_plain;         /* every format has it in a designer's words, and JSON has those too */
    const char *why; /* a few fixed words that tell it from the rule's other faults, or NULL */
    Other other;
    Detail details[2];
    double measures[MEASURE_COUNT];
    bool is_of_one_frame; /* of one part, which may move, and not of a thing as a whole */
    const char *message;  /* the whole sentence of a plain one */
    int32_t steps;        /* of that one's motion, or -1 */
    SpritehitRect hint;   /* for its picture: how near the body gets */

} FaultRecord;

/* Every kind of record that a rule can fail with is a fault, but for a pair. NULL for any other
 * record. */
const FaultRecord *as_fault(const Record *record);

/* Draws how the body gets to it, or as near as it can, if its rule has found that out. */
void fault_draw_way(Painter *painter, const Record *record);

/* What a plain fault has as its message. */
Say fault_say_message;

static inline Detail whole_detail(Field field, bool is_known, int64_t whole) {
    return (Detail){field, {is_known ? VALUE_WHOLE : VALUE_NULL, .whole = whole}};
}

static inline Detail real_detail(Field field, bool is_known, double real) {
    return (Detail){field, {is_known ? VALUE_REAL : VALUE_NULL, .real = real}};
}

static inline Detail pixel_detail(Field field, bool is_known, SpritehitPixel pixel) {
    return (Detail){field, {is_known ? VALUE_PARTS : VALUE_NULL, .parts = {pixel.x, pixel.y}}};
}
