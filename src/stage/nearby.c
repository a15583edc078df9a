/* The search for those sprites of a selection that are near a mover. */
#include "stage/selection.h"

typedef struct Gathering {
    const Selection *selection;
    const Stage *stage;
    const TileLayer *layer;
    ShExtent area;
    SpriteIds *near;
} Gathering;

static void fetch_envelope(void *context, uint32_t index, SpritehitMover *mover) {
    const Gathering *gathering = context;
    stage_place_envelope(gathering->stage, loose_id(gathering->selection->loose.items[index]),
                         mover);
}

void selection_search_loose(Selection *selection, Stage *stage, const SpritehitMover *mover,
                            double clearance, SpritehitVisit *visit, void *context) {
    if (!selection->loose.count)
        return;
    if (!selection->broad_phase &&
        !(selection->broad_phase = spritehit_broad_phase_new(
              (uint32_t)selection->loose.count, stage->steps < 0 ? 0 : stage->steps, fetch_envelope,
              &(Gathering){selection, .stage = stage})))
        out_of_memory();
    spritehit_broad_phase_search(selection->broad_phase, mover, clearance, visit, context);
}

static bool gather_loose(void *context, uint32_t index) {
    Gathering *gathering = context;
    LIST_ADD(gathering->near, loose_id(gathering->selection->loose.items[index]));
    return true;
}

static void gather_cell(void *context, uint32_t cell) {
    Gathering *gathering = context;
    SpriteId id = cell_id(gathering->layer, cell);
    if (sh_extents_meet(stage_extent(gathering->stage, id), gathering->area) &&
        selection_has(gathering->selection, gathering->stage->scene, id))
        LIST_ADD(gathering->near, id);
}

void selection_gather_cells_in(const Selection *selection, const SelectedLayer *layer,
                               const Stage *stage, ShExtent area, SpriteIds *near) {
    Gathering gathering = {selection, stage, layer->layer, area, near};
    tile_layer_visit_near(layer->layer, sh_extent_subtract(area, layer->extent), gather_cell,
                          &gathering);
}

void selection_gather_cells(const Selection *selection, const SelectedLayer *layer,
                            const Stage *stage, const SpritehitMover *mover, double clearance,
                            SpriteIds *near) {
    selection_gather_cells_in(
        selection, layer, stage,
        sh_extent_grow(sh_swept_extent(mover, stage->steps), clearance + SH_SNAP_MARGIN), near);
}

void selection_gather(Selection *selection, Stage *stage, const SpritehitMover *mover,
                      double clearance, SpriteIds *near) {
    selection_search_loose(selection, stage, mover, clearance, gather_loose,
                           &(Gathering){selection, .near = near});
    for (size_t i = 0; i < selection->layers.count; i++)
        selection_gather_cells(selection, &selection->layers.items[i], stage, mover, clearance,
                               near);
}
