/* The project that a file belongs to, and what its project.godot says. */
#pragma once

#include "read/godot/resources.h"

/* The nearest folder with a project.godot, with its closing slash; NULL if there is none. */
const char *project_above(Resources *resources, const char *folder);
/* The section with this header, such as "[layer_names]", of the project that holds this file. */
Properties project_settings(Resources *resources, const char *file, const char *header);
