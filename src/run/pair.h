/* The timed check of one pair, which every command goes through. */
#pragma once

#include "record/pair.h"
#include "run/run.h"

typedef struct PairQuery {
    const SpritehitMover *a, *b;
    const Question *question;
    int32_t steps; /* -1 without motion */
} PairQuery;

/* Only whether they collide, and when; or under `inside`, whether a is. */
SpritehitStatus pair_verdict(Run *run, const PairQuery *asked, SpritehitEncounter *encounter);

/* Fills in the answer and the times of a record that has its subjects, question and steps. */
bool pair_answer(Run *run, PairRecord *record, Error *error);
/* Counts an answered pair, and passes it on. */
void pair_emit(Run *run, const PairRecord *record);

/* Always false. */
bool pair_fail(SpritehitStatus status, const ReportedSprite *a, const ReportedSprite *b,
               Error *error);
