/* From the levels of a game to what its project file says. */
#pragma once

#include "init/trial.h"

/* Adds a glob for each plug-in and each export below the folder, which can take nothing else. */
void exclude_what_is_not_the_games(Study *study, Exclusions *exclusions);
/* Makes all the guesses. Returns how the game fares under them. */
Trial learn_game(Study *study);
/* The text of the project file. */
void say_project(Bytes *json, const Study *study, Names exclude, Names search);
