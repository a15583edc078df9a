/* Compares two versions of some art, frame by frame. */
#pragma once

#include "art/files.h"

enum { OLD, NEW };

/* One of the two is NULL for a file that only the other version has. */
typedef struct Versions {
    const ArtFile *of[2];
} Versions;

typedef LIST(Versions) Comparisons;

/* Emits a record for each change that is past the run's tolerance, and an error for each file that
 * cannot be read. The folders are as in an ArtWork. */
void compare_versions(Run *run, const Comparisons *comparisons, Strings folders);
