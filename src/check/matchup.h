/* Checks the sprites that a rule's a selected against those that its b did. */
#pragma once

#include "check/findings.h"
#include "check/labels.h"

/* It serves one scene's rules in turn, and keeps its work for as long as a side stays the same. */
typedef struct Matchup {
    const Rule *rule;
    const Question *question;
    Troupe a, b;

    uint32_t prepared_marks[2], tree_mark;
    SpritehitBroadPhase *tree; /* over b */
    uint64_t *seen, visit;     /* for each of b, the search that last met it */
} Matchup;

/* Prepares the sprites, and refuses a question that some pair of them could not answer. */
bool matchup_verify(Matchup *matchup, Stage *stage, Error *error);

/* Returns whether there was a pair to compare: two sprites that exist at the same time. */
bool matchup_check(Matchup *matchup, Findings *findings);
void matchup_free(Matchup *matchup);
