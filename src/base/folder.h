/* The files below a folder. */
#pragma once

#include "base/system.h"

/* In sorted order. Returns false on failure. */
bool folder_list(const char *folder, Arena *arena, Strings *names, Error *error);
/*
 * Adds the paths of all the files below it, in sorted order. It does not go down into dot folders,
 * or those that a .gdignore hides from Godot.
 */
bool folder_walk(const char *folder, Arena *arena, Strings *paths, Error *error);
/* As a Unix shell does, and those of Windows do not: adds the paths that match, or else
 * the text. */
void expand_wildcards(const char *text, Arena *arena, Strings *paths);
