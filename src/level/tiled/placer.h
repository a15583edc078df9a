/* What placing a map's layers and its objects have in common. */
#pragma once

#include "level/parts.h"
#include "level/tiled/projection.h"
#include "level/tiled/tileset.h"

typedef struct Placer {
    Scene *scene;
    Library *library;
    Library own; /* the map's tree, and the tilesets that are written in it */
    Tilesets tilesets;
    Projection projection;
    bool infinite;
    int64_t next_object_id;
    CellBudget budget;
    Parts parts;
} Placer;

typedef struct Layer {
    const char *name;
    uint32_t labels; /* its own, and those of the group layers above it */
    SpritehitVector offset;
} Layer;

/* Adds the element's custom properties to the chain. It may be NULL. */
uint32_t label_properties(Scene *scene, const Element *element, uint32_t chain);
/* "name bonus, class coin", or NULL if both are "". */
const char *describe_thing(Scene *scene, const char *name, const char *class_name);

/* Adds the tile's id and properties to the chain. */
uint32_t label_tile(Placer *placer, const Tile *tile, uint32_t chain);
/*
 * Adds the entry for the tile's art, and then one for its collision shapes if it has any. `fit` has
 * its box and alignment.
 */
bool place_tile(Placer *placer, SceneEntry entry, const Tile *tile, Fit fit, SpritehitMatrix matrix,
                Error *error);

bool place_object(Placer *placer, const Layer *layer, const Element *object, Error *error);
/* Adds to the placer's parts one of a tile's collision shapes, which is drawn on `picture`. */
bool add_collision_shape(Placer *placer, const Element *object, const SpriteSpec *picture,
                         Error *error);
