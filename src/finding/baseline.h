/* The failures that a project has accepted, so that only new ones fail. */
#pragma once

#include "finding/baseline_file.h"
#include "finding/ids.h"

/* A level, as the baseline knows it. */
typedef struct Home {
    const char *file, *level;
    bool is_gone;            /* so that a level of another name may be the same one */
    bool was_a_level;        /* a standard check has found something in it */
    bool is_noted;           /* an update has seen it, so it is no other level under a new name */
    const struct Home *heir; /* the level that has taken its entries over, or NULL */
    struct Home *former;     /* the level whose entries it has taken over, or NULL */
    struct Home *next_in_file;
} Home;

typedef enum BaselineUse { BASELINE_READ, BASELINE_UPDATE, BASELINE_ADD } BaselineUse;

/* The findings that `accept` adds. */
typedef struct Choice {
    Names ids, rules;
    const char *note; /* or NULL */
    Table met;        /* those of the ids that a finding has had */
    Strings told;     /* a sentence for each finding that was chosen */
} Choice;

/* It must not move. */
typedef struct Baseline {
    const char *folder; /* that its paths start at */
    BaselineUse use;
    Choice choice;
    bool keeps_what_is_gone; /* the run checks too little to know whether those levels were renamed
                              */
    Output output;
    SystemLock lock; /* over the rest, while a run checks */
    Arena arena;
    BaselineEntries entries; /* those that were read, and then those that the run has added */
    Table homes, first_in_file;
    struct Index *index; /* see matching.c */
    Table notes;         /* the entries that are no finding */
    Table finished;      /* the rules that the run has applied whole, in each level */
    Table rules;         /* all that the project has, if the run checks all of it; else empty */
    const char *last_file, *last_relative;
    Bytes key;
} Baseline;

/* Call it before any input is opened. Errors give their place. Free it after a failure too. */
bool baseline_open(Baseline *baseline, const char *path, Files *files, BaselineUse use, bool force,
                   Error *error);
void baseline_keep_ids(const Baseline *baseline, Ids *ids);
/* Tells which levels a file of several has now. Those that the baseline knows beside them
 * are gone. */
void baseline_note_levels(Baseline *baseline, const char *file, Scene *const *scenes, size_t count);
/* Tells a rule of the project. Once any is told, the entries of all others are stale. */
void baseline_note_rule(Baseline *baseline, const char *name);

/* Sets the entry of each that it accepts. They are all of one level, and sorted by their places. */
void baseline_match(Baseline *baseline, Identities *found);
/* Writes down those that it is to accept from now on, and marks them. They must have their ids. */
void baseline_take_down(Baseline *baseline, const Identities *found);

/* The rule of this record has found all that it will in the record's level. */
void baseline_note_finished(Baseline *baseline, const Record *place);
/* Notes whether that rule checked anything there. True if it did once, and now does not. */
bool baseline_loses(Baseline *baseline, const Record *place, bool checked);
/* To accept that a level or a rule is lost is to drop what the baseline knows of it. */
void baseline_forget_if_chosen(Baseline *baseline, const Record *lost);
uint64_t baseline_count_stale(Baseline *baseline);
/* After a run without errors that changes it. */
bool baseline_write(Baseline *baseline, Error *error);
void baseline_free(Baseline *baseline);
