/* The failures that a project has accepted, so that only new ones fail. */
#pragma once

#include "base/output.h"
#include "base/table.h"
#include "finding/baseline_file.h"

/* It must not move. */
typedef struct Baseline {
    const char *folder; /* that its paths start at */
    bool updates;
    Output output;
    SystemLock lock; /* over the rest, while a run checks */
    Arena arena;
    BaselineEntries entries;
    Table by_key;
    Table finished; /* the rules that the run has applied whole, in each level */
    const char *last_file, *last_relative;
    Bytes key;
} Baseline;

/* Call it before any input is opened. Errors give their place. Free it after a failure too. */
bool baseline_open(Baseline *baseline, const char *path, Files *files, bool updates, bool force,
                   Error *error);
/* Takes up an entry for the failure; or while updating, makes one. */
bool baseline_accepts(Baseline *baseline, const Record *record);
/* The rule of this record has found all that it will in the record's level. */
void baseline_note_finished(Baseline *baseline, const Record *place);
/* Notes whether that rule checked anything there. True if it did once, and now does not. */
bool baseline_loses(Baseline *baseline, const Record *place, bool checked);
uint64_t baseline_count_stale(Baseline *baseline);
/* After a run without errors that updates it. */
bool baseline_write(Baseline *baseline, Error *error);
void baseline_free(Baseline *baseline);
