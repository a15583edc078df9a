/* The standard checks, as a table that turns a game's roles into ordinary rules. */
#pragma once

#include "model/game.h"

/* What a check lacks in this game, such as "goals"; or NULL if it can run. */
const char *check_lacks(const Game *game, CheckId id);
/* Adds the rules of each check that can run and is not off. They borrow from the game. */
void add_standard_rules(Rules *rules, const Game *game, Arena *arena);
