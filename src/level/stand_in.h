/* A sprite that is checked in place of each thing of a rule: what the game's code collides with. */
#pragma once

#include "model/rule.h"

/* A sprite that names a prefab's file means the shapes of its body. NULL on failure. */
const StandIn *stand_in_new(const SpriteSpec *spec, Files *files, Arena *arena, Error *error);
