/* The totals that end a run. */
#pragma once

#include "record/omission.h"
#include "record/record.h"

/* What one rule has checked, over the whole run. */
typedef struct Coverage {
    const char *name; /* NULL for the rule that takes every two sprites */
    const char *note; /* or NULL */
    bool is_standard;
    uint64_t things, levels;
    uint64_t unchecked;     /* things that it names, but that have nothing to check */
    Strings skipped_levels; /* those in which it checked nothing */
    Strings kinds;          /* of the things that it checked, if a report illustrates */
} Coverage;

typedef LIST(Coverage) Coverages;

typedef struct Totals {
    uint64_t sprites, collisions, failed, warnings, errors, skipped, accepted, stale;
    uint64_t added;     /* the frames and files that a diff found to be new */
    uint64_t art_files; /* that a project has linted */
    uint64_t check_ns, load_ns;
    bool at_max_hits, has_baseline;
    bool has_severities; /* its failures are errors or warnings */
    bool is_of_a_game, is_of_changes;
    bool has_no_pairs;     /* the run compares no sprites, so it has no collisions to count */
    bool compared_nothing; /* so it has not passed, though it has not failed either */
    /* Each of the rest may be NULL. */
    const Bytes *witnesses; /* a cell of text for each sprite that hit another, as was expected */
    const char *subject;    /* the project, or the operands that were typed */
    const char *extent;     /* how much that is, as in "3 rows" */
    const char *way_to_accept; /* the command that takes the id of a project's finding */
    const Strings *levels;     /* those in which a rule checked something */
    const Coverages *rules;
    const Omissions *not_checked; /* of a project */
} Totals;

typedef struct SummaryRecord {
    Record record;
    const Totals *totals;
    const char *rules_json, *not_checked_json; /* each may be NULL */
} SummaryRecord;

/* "3 rows, 1 collision, 0 failed, 0 errors". */
void say_counts(Bytes *text, uint64_t count, const char *noun, const Totals *totals);

/* "checked 3 things in 2 levels; skipped c.tmx", with no more than this many levels named. */
void say_coverage(Bytes *text, const Coverage *rule, size_t most_named);
void say_rules_as_json(Bytes *json, const Coverages *rules);
