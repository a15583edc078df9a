/* What `hit` and `inside` share: each frame of `a` must find one counterpart that satisfies it. */
#pragma once

#include "rule/search.h"

typedef struct Attempt {
    Search *search;
    const struct MissKind *kind;
    bool satisfied;
    bool has_b;
    FrameRef b;       /* the one that came closest, or else any */
    bool counts;      /* the pixels that stick out are counted, to learn which comes closest */
    uint64_t outside; /* the fewest of those so far */
    bool is_strict;   /* the tolerance does not count */
    Table tried;      /* with motion, the broad phase may meet a sprite twice */
    bool b_is_nearest;
    SpritehitPixel way; /* in which the nearest lies: -1, 0 or 1 on each axis */
    SpritehitResult
        shortfall; /* its gap, what sticks out, and its push, as far as they are measured */
} Attempt;

typedef struct MissKind {
    /* Whether this counterpart satisfies the present frame. */
    bool (*is_satisfied)(Attempt *attempt, Counterpart b);
    /* Sets the shortfall of a miss. */
    void (*measure)(Attempt *attempt);
} MissKind;

/* Offers the kind each counterpart that is near, until one satisfies. */
void try_counterparts(Attempt *attempt);
/* Under `own`, a thing that has no part in `b` is a miss, whatever the rule expects of those. */
void report_lack_of_own_parts(Search *search);
/*
 * Loads the other frames of a sprite's saved animation, where the rule looks at those, and returns
 * how many there are. After an error, which it reports, there are none.
 */
uint32_t prepare_other_frames(Search *search, SpriteId id);
/* Reports each frame of the search's sprite that none satisfies. */
void find_misses(Search *search, const MissKind *kind);
