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
/* Whether it is a collision of the kind that a tolerance can excuse. */
bool pair_may_be_tolerated(const PairRecord *record);
/* Whether the push that the record holds is short enough for that, and frees every step. */
bool pair_push_is_tolerated(Run *run, const PairRecord *record);
/* Under `inside`: whether no pixel of `a` is ever further from `b` than the tolerance. */
bool pair_sticks_out_tolerably(const PairQuery *asked);
/* The same for an answered pair, and false unless it is the tolerance that lets it pass. */
bool pair_is_tolerably_inside(const PairRecord *record);
/* Decides the outcome of an answered pair. */
void pair_judge(PairRecord *record, bool tolerated);

/* These two add what the question did not ask for. What is past a limit is simply left out. */
void pair_add_push(Run *run, PairRecord *record);
void pair_weigh(Run *run, PairRecord *record);

/* Judges and explains an answered pair that has no scene round it. */
void pair_judge_alone(Run *run, PairRecord *record);
/* Answers such a pair first. */
bool pair_answer_alone(Run *run, PairRecord *record, Error *error);
/* Counts an answered pair, and passes it on. */
void pair_emit(Run *run, const PairRecord *record);

/* Always false. */
bool pair_fail(SpritehitStatus status, const ReportedSprite *a, const ReportedSprite *b,
               Error *error);
