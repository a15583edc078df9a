/* Which level a door means by the name that it gives. Any thread may ask. */
#pragma once

#include "check/level_set.h"

/* It must not move. */
typedef struct LevelNames {
    const LevelSet *set;
    SystemLock lock; /* over the rest */
    Table by_name, by_stamp;
    Table by_id, slots_with_ids; /* of things, for the files whose doors have asked */
    Files files;
    LevelContext context;
    LIST(LevelSlot *) outsiders; /* levels that doors lead to, but that are not in the run */
    bool knows_excluded_names;
    Arena arena;
} LevelNames;

/* The set must have been read ahead. */
void level_names_init(LevelNames *names, const LevelSet *set);
void level_names_free(LevelNames *names);

typedef enum LevelAnswer {
    LEVEL_FOUND,
    LEVEL_MISSING,
    LEVEL_UNCHECKED, /* it is excluded, or the run reports that it cannot be read */
    LEVEL_ERROR,
} LevelAnswer;

LevelAnswer level_names_find(LevelNames *names, const Scene *from, const char *name,
                             const Scene **found, Error *error);
/* Whether a level of the run, and not a part of levels, goes by this name. It reads no file. */
bool level_names_have(LevelNames *names, const Scene *from, const char *name);
/* The level of the same file that has a thing with this id, as LDtk's references give it; or NULL.
 */
const Scene *level_names_holder_of(LevelNames *names, const Scene *from, const char *id);
