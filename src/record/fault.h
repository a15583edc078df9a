/*
 * What is wrong with one thing, in the words of the rule that found it. A kind of rule that is not
 * about a pair fills in one of these, and so needs no kind of record of its own.
 */
#pragma once

#include "record/sprite.h"

typedef struct FaultRecord {
    Record record;
    const char *expect; /* the name of the kind of rule */
    const char *words;  /* what follows the thing's name: "floats 9 px above walls" */
    bool names_b;       /* the name of `b` follows those words */
    Field field;        /* one more field that it has, with the value below; or FIELD_TYPE */
    Value value;
    Measure measure; /* the way in which it can get worse, and how bad it is */
    double severity;
    SpritehitPixel move; /* that would mend it, for its picture; or 0,0 */
} FaultRecord;

/* COPY_RECORD is of this struct too. A report calls this one a miss. */
extern const RecordKind THING_MISS_RECORD;
