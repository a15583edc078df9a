/* What placing a map's layers and its objects have in common. */
#pragma once

#include "level/tiled/cells.h"
#include "level/tiled/projection.h"
#include "level/tiled/tileset.h"
#include "read/scene.h"

typedef struct Placer {
    Scene *scene;
    Library library;
    Tilesets tilesets;
    Projection projection;
    bool infinite;
    CellBudget budget;
} Placer;

typedef struct Layer {
    const char *name;
    const Group *groups; /* itself, then the group layers above it */
    SpritehitVector offset;
} Layer;

/* A sprite in the making. */
typedef struct Draft {
    SceneEntry entry;
} Draft;

Draft draft_begin(const Layer *layer, const Element *element);
/* Makes it the tile, with the fit's box and alignment. */
bool draft_set_tile(Draft *draft, Placer *placer, const Tile *tile, Fit fit, Error *error);
/* Takes "" for a name or a class that it does not have. */
void draft_describe(Draft *draft, Placer *placer, const char *name, const char *class_name);

bool place_object(Placer *placer, const Layer *layer, const Element *object, Error *error);
