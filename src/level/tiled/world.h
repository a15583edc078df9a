/* A .world file: a list of maps, each at its place. */
#pragma once

#include "level/level.h"

bool world_list_maps(const char *path, Files *files, Arena *arena, LevelFiles *maps, Error *error);
