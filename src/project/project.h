/* A rules file. Called spritehit.json it is a project file, which also says which levels there are,
 * and what the game is. */
#pragma once

#include "base/exclusion.h"
#include "level/own/rules.h"
#include "level/stand_in.h"
#include "model/art.h"
#include "model/game.h"

#define PROJECT_FILE "spritehit.json"
#define PROJECT_BASELINE "spritehit.baseline.jsonl"

enum { PROJECT_VERSION = 2 };

/* The lists that a project adds to. Their paths start at the current folder. */
typedef struct ProjectLists {
    Strings *levels, *search;
    Exclusions *exclusions;
    Art *art;
} ProjectLists;

/* What a file of this name is to a project, in words; NULL if it is nothing. */
const char *project_owns_name(const char *path);
/* The nearest project file at or above the folder, as a path from the current one; or NULL. */
const char *project_find(Arena *arena, const char *folder);
/* Whether a rules file that can be read is a project file too. */
bool is_a_project_file(const char *path);

/* Errors name the file and the line. The rules are read apart, as they may need the
 * search folders. */
bool project_read_lists(ProjectLists lists, const RuleSource *source, Error *error);
/* Sets `game` too if the file describes one, as version 2 does. It lasts as long as the source's
 * arena. */
bool project_read_rules(Rules *rules, Game **game, const RuleSource *source, Error *error);
