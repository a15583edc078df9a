/* Which level a door means by the name that it gives. Any thread may ask. */
#pragma once

#include "check/level_set.h"

/* It must not move. */
typedef struct LevelNames {
    const LevelSet *set;
    SystemLock lock; /* over the rest */
    Table by_name, by_stamp;
    Table things, indexed; /* of the scenes and files that doors have asked about */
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
/* The same for the level in the file at this very path. */
LevelAnswer level_names_at(LevelNames *names, const Scene *from, const char *path,
                           const Scene **found, Error *error);
/* Whether a level of the run, and not a part of levels, goes by this name. It reads no file. */
bool level_names_have(LevelNames *names, const Scene *from, const char *name);
/* All zero if the name is unknown. */
typedef struct NamedThing {
    const Scene *level;
    uint32_t thing;
    const Landmark *landmark; /* in place of a thing */
} NamedThing;

/*
 * The thing of the level with this id, or unless `is_an_id` the first with this name. With
 * `may_leave`, an id that is unique in the level's file is found in any level of that.
 */
NamedThing level_names_thing(LevelNames *names, const Scene *level, const char *name, bool is_an_id,
                             bool may_leave);
/* The first thing of the level whose property with this key has this value. */
NamedThing level_names_match(LevelNames *names, const Scene *level, const char *key,
                             const char *value);
