/* The keys `game` and `checks` of a project file. */
#pragma once

#include "level/own/rules.h"
#include "model/game.h"

/* On failure, the message starts with the path of the value at fault, which `culprit` gets too. */
bool game_from_json(Game *game, const RuleSource *source, const Json *root, const char **culprit,
                    Error *error);
