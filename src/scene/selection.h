/* One side of a rule: its sprites, and the search for those of them that are near. */
#pragma once

#include "scene/loaded_scene.h"
#include "scene/selector.h"

typedef struct SelectedLayer {
    const TileLayer *layer;
    ShExtent reach; /* round its selected cells, as if each stood at 0,0 */
} SelectedLayer;

typedef struct Selection {
    SpriteSet set;
    Indices named;      /* see Chosen */
    LIST(bool) matched; /* whether each glob selected something, if only an empty layer */
    uint64_t count;     /* of its sprites */
    Indices things;     /* those of its entries that are a sprite each */
    LIST(SelectedLayer) layers;

    bool prepared;
    SpritehitBroadPhase *broad_phase; /* over `things`, once it is searched */
} Selection;

/* The first two fill one that is all zero. Free it after a failure too. */
bool selection_from_globs(Selection *selection, LabelIndex *index, Names globs, Error *error);
/* The art among the entries from `first` up to, but not including, `end`. */
void selection_from_range(Selection *selection, const Scene *scene, size_t first, size_t end);
void selection_free(Selection *selection);

/* Loads its art and verifies its placements, as the calls below need. */
bool selection_prepare(Selection *selection, LoadedScene *world, Error *error);

static inline bool selection_has(const Selection *selection, const Scene *scene, SpriteId id) {
    return sprite_set_has(&selection->set, scene, id);
}

/* Goes through the sprites in file order. All zero is the start. */
typedef struct SelectionCursor {
    size_t thing, layer;
    uint32_t cell;
} SelectionCursor;

bool selection_next(const Selection *selection, const Scene *scene, SelectionCursor *cursor,
                    SpriteId *id);

/* Visits those of its things that could come within the clearance, some perhaps twice. */
void selection_search_things(Selection *selection, LoadedScene *world, const SpritehitMover *mover,
                             double clearance, SpritehitVisit *visit, void *context);
/* Adds the sprites that could come within the clearance of the mover, unsorted. */
void selection_gather(Selection *selection, LoadedScene *world, const SpritehitMover *mover,
                      double clearance, SpriteIds *near);
/* The same for the cells of one layer. */
void selection_gather_cells(const Selection *selection, const SelectedLayer *layer,
                            const LoadedScene *world, const SpritehitMover *mover, double clearance,
                            SpriteIds *near);
