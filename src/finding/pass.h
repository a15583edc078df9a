/*
 * The one pass that findings take on their way to a report: a baseline accepts them, they are
 * ranked and cut to --max-hits, and what is left is printed.
 */
#pragma once

#include "finding/findings.h"

/* What became of one rule in one scene. */
typedef struct RuleOutcome {
    uint64_t things, unchecked;
    const bool *matched; /* for each selector of `a`, whether it took something; or NULL */
    Names kinds;         /* of those things, if a report illustrates */
    bool has_b;
    bool was_applied, compared;
    bool cut_short;      /* it stopped before it had found all that there is */
    bool need_not_apply; /* the file is a part of levels, or one of a project's menus */
} RuleOutcome;

/* It must not move. */
typedef struct Pass {
    Findings findings; /* for the rules to add to */
    Stage *stage;
    const Rules *rules;
    bool *has_failed; /* for each rule, beyond what the baseline accepts */
    uint64_t counted; /* towards --max-hits */
    bool reported_failure, showed_any;
} Pass;

void pass_open(Pass *pass, Stage *stage, const Rules *rules);
/* Reports all that waits, and then how each rule fared. Call it before the stage is freed. */
void pass_close(Pass *pass, const RuleOutcome *outcomes);

/* For a level that is not reported. Its findings still take their ids, so that the others get the
 * same as in a whole run. */
void pass_over(Run *run, Findings *findings);

/* For the records that stream: marks a failure as accepted if the baseline has it, and returns
 * whether it did. */
bool pass_accepts(Run *run, Record *record);
/* Gives a failure its severity, which is an error unless it has one. */
void pass_weigh(const Run *run, Record *record);
/* The whole pass for a fault of a file that has no stage. */
void pass_alone(Run *run, FaultRecord fault);
/* Adds to the totals how many entries of the baseline no longer occur, once all is checked. */
void pass_count_stale(Run *run);
