/* What is known of a game only from all its files together: which are levels, and what leads into
 * each. */
#pragma once

#include "check/door.h"

/* Fills in a world that has only its game. It also tells each kind of door whether it needs a
 * level. */
void survey_levels(World *world, Game *game, const LevelSet *set, LevelNames *names);
/* Adds the openings between levels that lie side by side. The run must have the world already. */
void survey_openings(World *world, const LevelSet *set);
