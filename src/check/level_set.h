/* The levels of one run, and the one walk over them that every command uses. */
#pragma once

#include "base/exclusion.h"
#include "level/level.h"
#include "run/run.h"

/* One file of the run. */
typedef struct LevelSlot {
    Level level;
    bool is_read;
    const char *failure; /* why it could not be read, with its place; or NULL */
    long failure_line;
    const char *quotable; /* a text file outside the project that it drew on; or NULL */
} LevelSlot;

/* To start one, zero it and set the first four. */
typedef struct LevelSet {
    Run *run;
    Rule rule_defaults;      /* for the rules that scenes hold */
    const SpriteSpec *added; /* sprites to put into each scene */
    size_t added_count;
    bool is_whole_game; /* it is a project, a folder or a list, and not levels named one by one */

    LevelFiles files, excluded;
    const Exclusions *exclusions;
    LevelSlot *slots;  /* one for each file */
    bool has_a_choice; /* only some of its levels are to be checked, though doors are read from all
                        */
    Table chosen;      /* the stamps of their files */
    bool keeps;        /* all were read ahead, and stay until the set is freed */
    LIST(struct LevelReader *) readers;
    Arena arena;
} LevelSet;

/* Lists the files that these operands stand for. The exclusions are borrowed. */
void level_set_find(LevelSet *set, const Strings *operands, const Exclusions *exclusions);
/* Narrows what is checked to what these paths stand for, and the levels that hold those
 * as parts. */
void level_set_choose(LevelSet *set, const Strings *paths);
bool level_set_has_chosen(const LevelSet *set, const char *file);
/* A scene may come from a file of its own, which is excluded though the slot's file is not. */
bool level_set_includes(const LevelSet *set, const LevelSlot *slot, size_t scene);
/* Reads them all now, for work that looks from one level into another. Errors wait for the walk. */
void level_set_read_ahead(LevelSet *set);

/* Is called on several threads at once, each with a run of its own. */
typedef void VisitLevel(void *context, Run *run, const LevelSlot *slot);

/* Visits each file, and reads it first unless that is done. What visitors say keeps the files'
 * order. */
void level_set_walk(LevelSet *set, VisitLevel *visit, void *context);
/* Goes through the scenes that could be read and are not excluded, once the set has read ahead. To
 * start, zero it. */
typedef struct SceneCursor {
    size_t file, next;
} SceneCursor;

Scene *level_set_next(const LevelSet *set, SceneCursor *cursor);

/* Tells the files which level they serve from now on, so that they know what lies outside its
 * project. */
void level_slot_begin(const LevelSlot *slot, const char *path, Files *files);
/* Fills in an empty slot. The context's files must have begun it. */
void level_slot_read(LevelSlot *slot, const LevelSet *set, LevelFile file, LevelContext *context);
/* Takes an error that has its place. */
typedef void TellFailure(Run *run, const Error *error, const char *file);
/* Passes on the errors and notes from reading the file. False if it has no level to check. */
bool level_slot_tell(const LevelSlot *slot, Run *run, TellFailure *tell);
void level_set_free(LevelSet *set);
