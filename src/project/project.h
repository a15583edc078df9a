/* A rules file. Called spritehit.json, it is a project file, and also says which levels there are.
 */
#pragma once

#include "base/exclusion.h"
#include "level/own/rules.h"
#include "level/stand_in.h"

#define PROJECT_FILE "spritehit.json"
#define PROJECT_BASELINE "spritehit.baseline.jsonl"

enum { PROJECT_VERSION = 1 };

/* The lists that a project adds to. Their paths start at the current folder. */
typedef struct ProjectLists {
    Strings *levels, *search;
    Exclusions *exclusions;
} ProjectLists;

/* What a file of this name is to a project, in words; NULL if it is nothing. */
const char *project_owns_name(const char *path);
/* The nearest project file at or above the current folder, or NULL. */
const char *project_find(Arena *arena);

/* Errors name the file and the line. The rules are read apart, as they may need the search folders.
 */
bool project_read_lists(ProjectLists lists, const RuleSource *source, Error *error);
bool project_read_rules(Rules *rules, const RuleSource *source, Error *error);
