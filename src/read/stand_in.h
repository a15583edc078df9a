/* A sprite that is checked in place of each thing of a rule: what the game's code collides with. */
#pragma once

#include "read/spec.h"

/* Its parts are one solid, and its 0,0 goes on the thing. */
typedef struct StandIn {
    const char *label; /* as it was written */
    const SpriteSpec *parts;
    uint32_t part_count;
} StandIn;

/* A sprite that names a Godot scene means the shapes of its body. NULL on failure. */
const StandIn *stand_in_new(const SpriteSpec *spec, Files *files, Arena *arena, Error *error);
