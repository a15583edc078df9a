/* What tells a finding from the others, from one run to the next. It serves ids and baselines. */
#pragma once

#include "finding/finding.h"
#include "finding/surroundings.h"

/* A finding that stands for several things has one of these for each. */
typedef struct Identity {
    const Record *record;
    Record *reported; /* the finding that stands for it, which may be itself */

    const char *rule;  /* in lower case, as the next is */
    const char *what;  /* what is wrong with which kind of thing, in words that hold no place */
    const char *thing; /* as a person would look for it */
    uint64_t path;     /* a digest of the lines and motions in it, or 0 if it has none */
    double measures[MEASURE_COUNT];

    bool has_a_box; /* a finding about a whole level, or about a prefab, has none */
    ShExtent box;
    Places places; /* of a pocket, a leak or a group of cells; else none */
    Site site;
    Surroundings surroundings;

    size_t order;
    struct BaselineEntry *entry; /* that accepts it, or NULL */
} Identity;

typedef LIST(Identity) Identities;

/* For a pair, a fault or a flaw of art that lies on no stage. Its texts go into the arena. */
Identity identity_of_record(Record *record, Arena *arena);
/* Adds the identities of a finding, and of those that were merged into it. */
void identities_add(Identities *identities, Finding *finding, Arena *arena);

/* Where its surroundings are looked at, if its box were this one. */
SpritehitVector identity_spot(const Identity *identity, ShExtent box);

/* Editors round what they save, and may round it anew when they save again. */
static inline double to_hundredths(double value) {
    return round(value * 100) / 100 + 0.0;
}

/* Says what is wrong, and exactly where. Baselines of versions 1 and 2 know a finding by
 * this text. */
void say_finding_in_place(Bytes *text, const Record *record);
/* " frame 3", if the sprite has several. */
void say_frame_of(Bytes *text, const ReportedSprite *sprite);
