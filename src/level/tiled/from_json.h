#pragma once

#include "read/json.h"
#include "read/xml.h"

/* A "map", "tileset" or "template" in Tiled's JSON, as the tree that its TMX twin gives. */
const Element *tiled_from_json(const Json *root, const char *kind, Arena *arena, Error *error);
/* An element with a child for each class of a project, whose members become properties. */
const Element *tiled_classes_from_json(const Json *project, Arena *arena, Error *error);
