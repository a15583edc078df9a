/* The answer for two sprites. */
#pragma once

#include "read/expect.h"
#include "record/sprite.h"

typedef struct PairRecord {
    Record record;
    const Question *question;
    int32_t steps; /* -1 without motion */
    SpritehitEncounter encounter;
    bool ok, tolerated;
    bool joins_cells; /* b names the first of this many cells that are hit */
    size_t cells;
    /* These two tell a baseline how bad it is, whether or not the question measures them. */
    double gap;
    uint64_t overlap; /* the pixels that they share, for a method that counts none */
    bool pushes_b;    /* the push is for `b`, since `a` is a cell */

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

static inline double push_length(SpritehitPixel push) {
    return sh_length((SpritehitVector){(double)push.x, (double)push.y});
}

Say pair_say_subject, pair_say_sentence, pair_say_row, pair_say_alone, pair_say_plainly,
    pair_say_caption;

Focus pair_focus(const Record *common);
void pair_draw(Painter *painter, const Record *common);
void pair_mark(Panel *panel, double time, const Record *common);
