/* Checks the sprites that a rule's a selected against those that its b did. */
#pragma once

#include "scene/findings.h"

typedef struct RuleCheck {
    const Rule *rule;
    const Question *question; /* these two must last until the findings are finished */
    const char *wanted;       /* what `b` is, in words */
    Selection *a, *b;
} RuleCheck;

/* Prepares the sprites, and refuses a question that some pair of them could not answer. */
bool rule_check_verify(const RuleCheck *check, LoadedScene *world, Error *error);

typedef struct RuleProgress {
    bool had_a_pair; /* two sprites that exist at the same time */
    bool finished;   /* it did not stop early */
} RuleProgress;

RuleProgress rule_check_run(const RuleCheck *check, Findings *findings);
