/* One rule, applied to one scene. This is all that a kind of rule is given. */
#pragma once

#include "finding/findings.h"
#include "stage/selection.h"

typedef struct RuleCheck {
    const Rule *rule;
    const Question *question;
    const char *wanted; /* what `b` is, in words */
    Stage *stage;
    Selection *a, *b;
    Findings *findings;
    Selection *from, *platforms, *climbs,
        *hazards;      /* empty for a rule that has none; NULL on the command line */
    bool is_in_a_part; /* the file is a part of levels, so its root is the thing */
    Stage *home; /* where `stage` is the level that a door leads to, the door's own; else NULL */
    SpritehitRect door; /* where that door stands */
    SpriteId door_sprite;
    const char *door_advice; /* what would make it lead to a good place, or NULL */
    bool
        judges_pairs_alone; /* a push frees a sprite from the other of its pair, not from all `b` */

    Bytes *witnesses; /* under `hit`, gets a cell of text for each frame that passes; or NULL */
    void (*weigh)(const struct RuleCheck *check,
                  Finding *draft); /* has the last word on each; or NULL */
    void *state;                   /* for the kind of rule, while it runs */

    /* The kind of rule sets these two. */
    bool compared;  /* it had two sprites that exist at the same time */
    bool cut_short; /* it stopped before it had found all that there is */
} RuleCheck;

SelectionTerms terms_of_climbs(const Rule *rule);
/* Selects all its sides but `a`. */
bool rule_check_select_others(RuleCheck *check, Error *error);
/* The selector of those sides that takes nothing and is not optional, or NULL. */
const char *rule_check_lacks(const RuleCheck *check);

/* Prepares the sprites, and refuses a question that some pair of them could not answer. */
bool rule_check_verify(const RuleCheck *check, Error *error);

/* The same without the refusals, for sides that were verified before. */
bool rule_check_prepare(const RuleCheck *check, Error *error);

/* Applies its kind of rule. Both sides must be prepared. */
void rule_check_run(RuleCheck *check);

/* For the kinds of rule, these are the ways to report. The first gives the draft its rule and
 * place. */
void rule_check_add(const RuleCheck *check, Finding *draft);
/* Gives the fault its rule's expectation too. Either subject may be all zero. */
void rule_check_add_fault(const RuleCheck *check, FaultRecord fault, Subject a, Subject b);
/* The text that the faults of several checks share if they are about where this thing lies. */
const char *mistake_of_placing(const RuleCheck *check, uint32_t thing);
/* Takes an error that has its place. In a game it becomes a failure, so that no level can stop a
 * run. */
void rule_check_add_error(const RuleCheck *check, const Error *error);

/* Whether its findings are only counted, so that nobody will ask how far off one is. */
static inline bool rule_check_only_counts(const RuleCheck *check) {
    return check->findings->are_only_counted;
}

/* Whether more findings are of any use. If not, the check counts as cut short. */
bool rule_check_goes_on(RuleCheck *check);

/* A sprite of one of its sides, for a finding. */
static inline Subject subject_of(const RuleCheck *check, const Selection *side, FrameRef frame) {
    return (Subject){frame, .thing = selection_thing_of(side, check->stage->scene, frame.sprite)};
}

/* Whether the sprite of `b` is a part of the thing that the sprite of `a` is a part of. */
bool are_one_thing(const RuleCheck *check, SpriteId a, SpriteId b);
