/* The findings of one level. This list is the only place where they wait. */
#pragma once

#include "finding/finding.h"

/* Which failures of a rule are one mistake, and so become one finding with their count. */
typedef struct Merging {
    bool by_model; /* the same part of the same tile, or of an unchanged copy of the same prefab */
    bool by_place; /* cells that touch, if only at a corner */
    Table by_key;  /* from a model or a place to its Mistake, for the rule that is running */
    Table by_text; /* the same for the drafts that name their mistake, for the whole level */
    SpriteId last_cell;
    Arena arena;
} Merging;

struct Findings;
/* Takes what it can out of a list that has grown to its `due` length, and sets that anew. */
typedef void Relief(struct Findings *findings);

/* To start an empty list, zero it. Its owner may then set the first four members. */
typedef struct Findings {
    Relief *relieve; /* without one, all findings wait until the level is done */
    void *owner;
    size_t due;
    bool
        are_only_counted; /* so none is described or explained, or merged but with its neighbours */

    LIST(Finding *) list; /* one that was merged into an earlier one leaves a NULL */
    size_t arrivals;
    uint64_t failures; /* and errors */
    size_t rule;       /* the index of the one that is running */
    Merging merging;

    /* By these, the owner tells the rules when to stop. */
    bool wants_no_passes, wants_no_failures;
    bool has_a_cut_off; /* no contact after that of this sprite at this time will be reported */
    double cut_off_time;
    SpriteId cut_off_sprite;
} Findings;

/* All that is added between these two calls is of this rule. */
void findings_begin_rule(Findings *findings, size_t rule, bool merges_by_model,
                         bool merges_by_place);
void findings_end_rule(Findings *findings);
/* Adds a finding of the draft, whose sprites are on this stage, unless it merges with another. */
void findings_add(Findings *findings, Stage *stage, Finding *draft);
/* Takes an error that has its place. */
void findings_add_error(Findings *findings, const char *file, const Error *error);
/* The same error as a failure of this rule, for a project in which no level can stop a run. */
FaultRecord error_as_a_fault(const char *rule, const char *file, const Error *error, Arena *arena);
/* Frees the findings, and leaves the list empty. */
void findings_clear(Findings *findings);
void findings_free(Findings *findings);

/* Whether a contact of sprite `a` at this time, or later, would come after all that
 * are reported. */
static inline bool findings_too_late(const Findings *findings, double contact, SpriteId a) {
    return findings->has_a_cut_off &&
           (contact > findings->cut_off_time ||
            (contact == findings->cut_off_time && a > findings->cut_off_sprite));
}
