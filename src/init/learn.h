/* From a folder to the rules that its game nearly always follows. */
#pragma once

#include "init/game.h"

/* What the user has said in place of a guess. */
typedef struct Hints {
    Names walls, starts;
    const char *body; /* with its path from the project file; or NULL */
} Hints;

/* To start, zero it and set the first four. */
typedef struct Lesson {
    Run *run;
    const char *folder, *project;
    Hints hints;
    Exclusions exclusions; /* the user's, and then one for each file that is left out */
    LeftOuts left_out;
    Game game;
    Arena arena;
} Lesson;

/* False if a hint is wrong. The game may be left with no level, or no rule. Free it either way. */
bool learn(Lesson *lesson, Error *error);
void lesson_free(Lesson *lesson);

/* The folders that hold the levels, and the fewest globs that leave out what is to be, from the
 * project file. */
void lesson_layout(Lesson *lesson, Strings *levels, Strings *exclude);
/* The path of a file of the game, from the project file. */
const char *lesson_path(Lesson *lesson, const char *path);
/* A glob for the project file that matches this path from it, and starts there. */
const char *lesson_glob_for(Lesson *lesson, const char *path);
