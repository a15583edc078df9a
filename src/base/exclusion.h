/* The globs by which a run leaves files out. */
#pragma once

#include "base/memory.h"

typedef struct Exclusion {
    const char *glob;
    const char *folder; /* that the glob starts at; NULL if it may start at any folder of a path */
} Exclusion;

typedef LIST(Exclusion) Exclusions;

/*
 * A glob leaves out the files that it matches, and all below a folder that it matches. One with no
 * slash matches a name at any depth, as in a .gitignore.
 */
bool is_excluded(const Exclusions *exclusions, const char *path);
