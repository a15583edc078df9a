/* The art that a project lints, and how. */
#pragma once

#include "base/exclusion.h"
#include "read/asset_ref.h"

/* The checks of lint, in the order in which they are reported. */
typedef enum Flaw {
    FLAW_SIZE,
    FLAW_OPAQUE,
    FLAW_HALO,
    FLAW_HAZE,
    FLAW_STRAY,
    FLAW_BLEED,
    FLAW_EMPTY,
    FLAW_COUNT
} Flaw;

extern const char *const FLAW_NAMES[FLAW_COUNT];

typedef struct ArtSettings {
    Slicing grid;
    unsigned warned, ignored; /* a bit for each flaw */
} ArtSettings;

typedef struct ArtEntry {
    Exclusions files; /* globs, which start at the project's folder */
    ArtSettings settings;
} ArtEntry;

typedef struct Art {
    const char *folder; /* of the project, with its closing slash; "" for the current one */
    ArtEntry *entries;
    size_t count;
    long line;
} Art;

/* Takes a path from the project's folder. A file that is no image fits only a glob that has its
 * ending. */
bool art_entry_fits(const ArtEntry *entry, const char *name);
/* The last entry that fits, or NULL. */
const ArtEntry *art_entry_for(const Art *art, const char *name);
