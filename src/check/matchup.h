/* Checks the sprites that a rule's a selected against those that its b did. */
#pragma once

#include "check/findings.h"
#include "check/labels.h"

typedef struct Matchup {
    const Rule *rule;
    const Question *question;
    const Troupe *a, *b;
} Matchup;

/* Prepares the sprites, and refuses a question that some pair of them could not answer. */
bool matchup_verify(const Matchup *matchup, Stage *stage, Error *error);

/* Sets *compared if there was a pair to compare: two sprites that exist at the same time. */
void matchup_check(const Matchup *matchup, Findings *findings, bool *compared);
