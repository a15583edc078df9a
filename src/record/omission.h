/* What a run did not check. */
#pragma once

#include "base/memory.h"

typedef enum Omission {
    OMITS_EXCLUDED,
    OMITS_NO_LEVEL,
    OMITS_PARTS,
    OMITS_SCENERY,
    OMITS_EXCEPTED,
    OMITS_OFF,
    OMITS_LACKING,
    OMITS_STARTLESS,
    OMITS_DOORS,
    OMITS_ART,
    OMITS_GRAVITY,
    OMITS_THINGS,
    OMISSION_COUNT
} Omission;

/* To start an empty account, zero it. The texts are borrowed. */
typedef struct Omissions {
    Strings lists[OMISSION_COUNT]; /* but for the last two */
    bool gravity;
    uint64_t things; /* that no rule is about */
} Omissions;

void say_omissions_as_json(Bytes *json, const Omissions *omissions);
/* One sentence, which names no more than this many items; or nothing if none was left out. */
void say_omission(Bytes *text, const Omissions *omissions, Omission which, size_t most_named);
void omissions_free(Omissions *omissions);
