/* What placing a map's layers and its objects have in common. */
#pragma once

#include "level/parts.h"
#include "level/tiled/classes.h"
#include "level/tiled/projection.h"
#include "level/tiled/tileset.h"

typedef struct Placer {
    Scene *scene;
    Library *library;
    Library own; /* the map's tree, and the tilesets that are written in it */
    Tilesets tilesets;
    const Classes *classes;
    Table defaults; /* the chains that label_defaults has made */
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

/* Adds the custom properties of an element, which may be NULL, that is written in this file. */
uint32_t label_properties(Placer *placer, const Element *element, const char *file, uint32_t chain);
/* Adds the properties that the project gives to this class. Add them first, so that others hide
 * them. */
uint32_t label_defaults(Placer *placer, ClassUse use, const char *class_name, uint32_t chain);
/* "name bonus, class coin", or NULL if both are "". */
const char *describe_thing(Scene *scene, const char *name, const char *class_name);

/* Adds the tile's id and properties to the chain. */
uint32_t label_tile(Placer *placer, const Tile *tile, uint32_t chain);
/*
 * Adds the entry for the tile's art, and then those for its collision shapes. `fit` has
 * its box and alignment.
 */
bool place_tile(Placer *placer, SceneEntry entry, const Tile *tile, Fit fit, SpritehitMatrix matrix,
                Error *error);

/* Of a layer or an object; 0 if it is hidden. The template may be NULL. */
double opacity_of(const Element *element, const Element *template);

bool place_object(Placer *placer, const Layer *layer, const Element *object, Error *error);
/*
 * Adds one of a tile's collision shapes, which is drawn on `picture`. One with a name, class or
 * property becomes an entry like the given one. Any other joins the placer's parts.
 */
bool add_collision_shape(Placer *placer, const Element *object, const SpriteSpec *picture,
                         SceneEntry entry, Error *error);
