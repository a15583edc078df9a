/* From the levels of a game to what its project file says. */
#pragma once

#include "init/trial.h"

/* Adds a glob for each plug-in and each export below the folder, which can take nothing else. */
void exclude_what_is_not_the_games(Study *study, Exclusions *exclusions);
/* Makes all the guesses. Returns how the game fares under them. */
Trial learn_game(Study *study);
/* Sets the study's `art`, and returns how many images the game has. */
size_t learn_art(Study *study, const Exclusions *exclusions);
/* A name that is not UTF-8 cannot stand in a JSON file, so this puts wildcards into such a glob. */
const char *as_json_can_hold(char *glob);
/* The text of the project file. */
void say_project(Bytes *json, const Study *study, bool has_levels, Names exclude, Names search);
