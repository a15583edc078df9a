#pragma once

#include "base/files.h"

/* Adds the paths of the maps that a .world names, or matches by its patterns. */
bool world_list_maps(const char *path, Files *files, Arena *arena, Strings *maps, Error *error);
