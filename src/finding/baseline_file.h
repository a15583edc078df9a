/* A baseline as it is stored: a header, and then a sorted line of JSON for each entry. */
#pragma once

#include "base/output.h"
#include "finding/surroundings.h"
#include "record/fault.h"

/* In the order in which a line has them. */
enum {
    FILE_TEXT,
    LEVEL_TEXT,
    RULE_TEXT,
    THING_TEXT,
    ID_TEXT,
    NOTE_TEXT,
    FINDING_TEXT,
    TO_TEXT, /* the file in which a door lands, if that is another */
    PATH_TEXT,
    BASELINE_TEXTS
};

/* An accepted finding; or, with no finding, a note that a rule checked something in a level. */
typedef struct BaselineEntry {
    const char *texts[BASELINE_TEXTS]; /* "" for one that it does not have */
    double measures[MEASURE_COUNT];
    bool has_a_box;
    ShExtent box;
    Places places; /* within which it accepts any number of findings, from the corner of its box */
    Surroundings surroundings;
    uint32_t wide_surroundings;
    bool knows_only_pixels; /* version 1 wrote it, and kept no other measure and no path */

    /* The rest is not stored. */
    struct Home *home;
    const char *rule; /* in lower case */
    bool occurs;
    bool is_replaced; /* it has occurred, and an update writes it as it is now instead */
    size_t skip;      /* once it is used up, how far after it another may still be free */
    enum { SHIFT_UNKNOWN, HAS_STAYED, MAY_HAVE_SHIFTED } shift;
} BaselineEntry;

typedef LIST(BaselineEntry *) BaselineEntries;

static inline bool is_finding(const BaselineEntry *entry) {
    return *entry->texts[FINDING_TEXT];
}

/* Versions 1 and 2 named no thing, and knew a finding by its exact place. */
static inline bool is_of_an_older_version(const BaselineEntry *entry) {
    return is_finding(entry) && !*entry->texts[THING_TEXT];
}

/* Copies the entry and its texts into the arena. */
BaselineEntry *baseline_entries_add(BaselineEntries *entries, Arena *arena, BaselineEntry entry);

/* Sets error->line where it is known. */
bool baseline_file_read(BaselineEntries *entries, Arena *arena, const char *path, bool may_be_empty,
                        Error *error);
void baseline_file_write(const BaselineEntries *entries, Writer *out);
/* A damaged one is a baseline too, so that --force cannot lose its entries. */
bool is_baseline_file(const Glimpse *file);
