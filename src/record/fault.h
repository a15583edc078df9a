/*
 * What is wrong with one thing, in the words of the rule that found it. A kind of rule that is not
 * about a pair fills in one of these, and so needs no kind of record of its own.
 */
#pragma once

#include "record/sprite.h"

/* What a rule adds to the pictures of its findings. */
typedef struct Sketch {
    void *context;
    void (*shade)(void *context, Panel *panel);
    void (*draw_way)(void *context, Panel *panel, SpritehitRect to); /* or NULL */
} Sketch;

/* It is about the sprite `a` of its record, or else about the record's area. */
typedef struct FaultRecord {
    Record record;
    const char *expect; /* the name of the kind of rule */
    const char *words;  /* what follows the thing's name: "floats 9 px above walls" */
    bool names_b;       /* the name of `b` follows those words */
    Field field;        /* one more field that it has, with the value below; or FIELD_TYPE */
    Value value;
    Measure measure; /* the way in which it can get worse, and how bad it is */
    double severity;
    const char *why;      /* a few fixed words that tell it from the rule's other faults, or NULL */
    SpritehitRect hint;   /* for its picture: where it should be, or how near the body gets */
    const Sketch *sketch; /* or NULL */
} FaultRecord;

/* Copies, pockets, leaks and links are of this struct too. A report calls this one a miss. */
extern const RecordKind THING_MISS_RECORD;
