/* One thing that a rule has found, as a value that owns all that it says. */
#pragma once

#include "finding/surroundings.h"
#include "record/error.h"
#include "record/fault.h"
#include "record/pair.h"
#include "stage/stage.h"

/* One of the sprites that a finding is about. */
typedef struct Subject {
    FrameRef frame;
    uint32_t thing;   /* 0 if the finding has no such sprite */
    SpriteIds joined; /* all that it stands for, if that is more than the frame; only in a draft */
} Subject;

/* A kind of rule drafts one with its record and its sides, and borrows whatever it likes. */
typedef struct Finding {
    union {
        Record record;
        PairRecord pair;
        FaultRecord fault;
        ErrorRecord error;
    };
    Subject sides[2];
    double contact; /* when they first collide; infinite for any other finding */
    size_t rule;    /* the index of its rule among those of its level */

    Site site;
    LIST(SpritehitRect) cells; /* of a group of cells */

    int harm; /* the most harmful have the lowest */
    size_t arrival;
    bool is_judged; /* a baseline has been asked about it */
    SpritehitGroup *groups[2];
} Finding;

/*
 * Makes a finding of a draft whose sprites are on this stage, or with NULL one that names none. It
 * keeps its own copy of each text and placement, and borrows only the art, for its pictures.
 */
Finding *finding_new(const Finding *draft, Stage *stage);
void finding_free(Finding *finding);

static inline bool finding_fails(const Finding *finding) {
    return record_is_a_failure(&finding->record);
}
