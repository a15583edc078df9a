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

/* All that the question asks. */
SpritehitStatus pair_check(Run *run, const PairQuery *asked, SpritehitEncounter *encounter);
/* The push, whatever the question asks. */
SpritehitStatus pair_push(Run *run, const PairQuery *asked, SpritehitResult *result);

/* Fills in the answer and the times of a record that has its sprites, question and steps. */
SpritehitStatus pair_answer(Run *run, PairRecord *record);
/* Whether the answer, with its push as it now stands, is as expected. */
void pair_judge(Run *run, PairRecord *record);
/* Both of those, for a pair that has no scene round it. */
bool pair_answer_alone(Run *run, PairRecord *record, Error *error);
/* Counts an answered pair, and passes it on. */
void pair_emit(Run *run, const PairRecord *record);

/* Always false. */
bool pair_fail(SpritehitStatus status, const ReportedSprite *a, const ReportedSprite *b,
               Error *error);
