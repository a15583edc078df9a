/* The timed check of one pair, which every command goes through. */
#pragma once

#include "check/run.h"

typedef struct Trial {
    const SpritehitMover *a, *b;
    const Question *question;
    int32_t steps; /* -1 without motion */
} Trial;

/* Only whether they collide, and when; or under `inside`, whether a is. */
SpritehitStatus pair_glance(Run *run, const Trial *trial, SpritehitEncounter *encounter);

/* Fills in the answer and the times of a record that has its subjects, question and steps. */
bool pair_answer(Run *run, Record *record, Error *error);

/* Always false. */
bool pair_fail(SpritehitStatus status, const Subject *a, const Subject *b, Error *error);
