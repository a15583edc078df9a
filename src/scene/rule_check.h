/* Checks the sprites that a rule's a selected against those that its b did. */
#pragma once

#include "scene/findings.h"
#include "scene/name_index.h"

/* It serves one scene's rules in turn, and keeps its work for as long as a side stays the same. */
typedef struct RuleCheck {
    const Rule *rule;
    const Question *question;
    SpriteSet a, b;

    uint32_t prepared_marks[2], tree_mark;
    SpritehitBroadPhase *tree; /* over b */
    uint64_t *seen, visit;     /* for each of b, the search that last met it */
} RuleCheck;

/* Prepares the sprites, and refuses a question that some pair of them could not answer. */
bool rule_check_verify(RuleCheck *check, LoadedScene *world, Error *error);

/* Returns whether there was a pair to compare: two sprites that exist at the same time. */
bool rule_check_check(RuleCheck *check, Findings *findings);
void rule_check_free(RuleCheck *check);
