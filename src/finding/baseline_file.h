/* A baseline as it is stored: a header, and then a sorted line of JSON for each entry. */
#pragma once

#include "base/output.h"
#include "record/fault.h"

/* An entry's key is its texts before PATH_TEXT. */
enum { FILE_TEXT, LEVEL_TEXT, RULE_TEXT, FINDING_TEXT, PATH_TEXT, BASELINE_TEXTS };

/* An accepted finding; or, with no finding, a note that a rule checked something in a level. */
typedef struct BaselineEntry {
    const char *texts[BASELINE_TEXTS]; /* "" for one that it does not have */
    double measures[MEASURE_COUNT];
    SpritehitRect area;     /* within which it accepts any number of findings; or none */
    bool knows_only_pixels; /* version 1 wrote it, and kept no other measure and no path */
    bool occurs;
    bool is_replaced;           /* it has occurred, and an update writes it as it is now instead */
    struct BaselineEntry *twin; /* the next one with the same key that has not occurred */
} BaselineEntry;

typedef LIST(BaselineEntry *) BaselineEntries;

static inline bool is_finding(const BaselineEntry *entry) {
    return *entry->texts[FINDING_TEXT];
}

/* Copies the entry and its texts into the arena. */
void baseline_entries_add(BaselineEntries *entries, Arena *arena, BaselineEntry entry);

/* Sets error->line where it is known. */
bool baseline_file_read(BaselineEntries *entries, Arena *arena, const char *path, bool may_be_empty,
                        Error *error);
void baseline_file_write(const BaselineEntries *entries, Writer *out);
/* A damaged one is a baseline too, so that --force cannot lose its entries. */
bool is_baseline_file(const Glimpse *file);
