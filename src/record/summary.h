/* The totals that end a run. */
#pragma once

#include "record/record.h"

typedef struct Totals {
    uint64_t sprites, collisions, failed, errors, skipped, accepted, stale;
    uint64_t check_ns, load_ns;
    bool at_max_hits, has_baseline;
    bool has_no_pairs; /* so collisions are not worth a word */
} Totals;

typedef struct SummaryRecord {
    Record record;
    const Totals *totals;
} SummaryRecord;

/* "3 rows, 1 collision, 0 failed, 0 errors". */
void say_counts(Bytes *text, uint64_t count, const char *noun, const Totals *totals);
