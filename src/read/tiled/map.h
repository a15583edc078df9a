/*
 * Tiled maps. Both syntaxes become one tree of elements, named as in TMX, from which the sprites
 * are placed. On failure error->line is set where known.
 */
#pragma once

#include "read/scene.h"

bool map_read_xml(Scene *scene, Document *document, Error *error);
/* Frees the JSON as soon as it can, and sets *root to NULL. */
bool map_read_json(Scene *scene, json_t **root, Error *error);

/* Adds the map's layers and classes, with their counts, and a command to try. */
void map_append_inventory(const Scene *scene, Error *error);
