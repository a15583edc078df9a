#pragma once

#include "base/memory.h"
#include "base/names.h"

const char *path_base_name(const char *path);
/* The last dot of the base name and what follows it; "" when there is none. */
const char *path_extension(const char *path);
/* With its closing slash; "" for the current folder, and for a stream such as /dev/stdin. */
const char *path_folder(Arena *arena, const char *path);
/* `path` itself when it is absolute or `folder` is "". */
const char *path_join(Arena *arena, const char *folder, const char *path);

/* The way from a folder to a file. Both are real paths, the folder's without a closing slash. */
const char *path_relative(Arena *arena, const char *folder, const char *path);
/* The same for paths as they are typed, which must exist. */
const char *path_from_folder(Arena *arena, const char *folder, const char *path);
/* With forward slashes, and without the steps that "." and ".." make needless. It may be "". */
char *path_tidy(Arena *arena, const char *path);
/* For messages, in which "-" is called stdin. */
const char *path_to_show(const char *path);
bool path_exists(const char *path);
bool path_is_a_folder(const char *path);
