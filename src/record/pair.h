/* The answer for two sprites; and a miss, which is a sprite that met none that it should have. */
#pragma once

#include "read/expect.h"
#include "record/sprite.h"

typedef struct PairRecord {
    Record record;
    const Question *question;
    const ReportedSprite *a, *b; /* of a miss, b is one of those that it missed, or NULL */
    int32_t steps;               /* -1 without motion */
    SpritehitEncounter encounter;
    bool ok;
    uint32_t repeats; /* 0 unless asked for */
    uint64_t check_min_ns;
    const char *why; /* what else explains a collision, or NULL */
    bool timed;      /* its row in a table shows the time */
} PairRecord;

static inline const PairRecord *as_pair(const Record *record) {
    return (const PairRecord *)record;
}

static inline bool looks_at_pixels(SpritehitMethod method) {
    return method == SPRITEHIT_BY_PIXEL || method == SPRITEHIT_BY_EXACT;
}

/* The fields that a miss has too. */
void pair_add_question(Values *values, const PairRecord *pair);

Say pair_say_subject, pair_say_sentence, pair_say_row, pair_say_alone, pair_say_caption;

Panel pair_depict(const Record *record, int w, int h);
void pair_mark(Panel *panel, double time, const Record *record);
