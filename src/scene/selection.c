#include "scene/selection.h"

static void note_layer(Selection *selection, const TileLayer *layer) {
    if (!selection->layers.count ||
        selection->layers.items[selection->layers.count - 1].layer != layer)
        LIST_ADD(&selection->layers, (SelectedLayer){.layer = layer});
}

static void take_stock(Selection *selection, const Scene *scene) {
    SpriteSet *set = &selection->set;
    size_t kept = 0;
    for (size_t i = 0; i < set->cells.count; i++)
        if (!indices_have(&set->entries, scene_entry_index(scene, set->cells.items[i])))
            set->cells.items[kept++] = set->cells.items[i];
    selection->count = set->cells.count = kept;
    for (size_t i = 0, cell = 0; i < set->entries.count || cell < set->cells.count;) {
        if (i == set->entries.count ||
            (cell < set->cells.count && set->cells.items[cell] < thing_id(set->entries.items[i]))) {
            note_layer(selection, scene_layer_of(scene, set->cells.items[cell++]));
            continue;
        }
        uint32_t index = set->entries.items[i++];
        const SceneEntry *entry = &scene->entries.items[index];
        if (entry->layer)
            note_layer(selection, entry->layer);
        else if (!entry->is_vacancy)
            LIST_ADD(&selection->things, index);
        selection->count += entry->layer ? entry->layer->uses[index - entry->layer->first_entry]
                                         : !entry->is_vacancy;
    }
}

bool selection_from_globs(Selection *selection, LabelIndex *index, Names globs, Error *error) {
    Chosen chosen = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < globs.count; i++) {
        size_t before = chosen.set.entries.count + chosen.set.cells.count;
        ok = selector_apply(index, globs.items[i], &chosen, error);
        LIST_ADD(&selection->matched, chosen.set.entries.count + chosen.set.cells.count > before);
    }
    if (globs.count > 1)
        indices_sort(&chosen.set.entries);
    sprite_ids_sort(&chosen.set.cells);
    indices_sort(&chosen.named);
    selection->set = chosen.set;
    selection->named = chosen.named;
    take_stock(selection, index->scene);
    return ok;
}

void selection_from_range(Selection *selection, const Scene *scene, size_t first, size_t end) {
    for (uint32_t entry = (uint32_t)first; entry < end; entry++)
        if (scene->entries.items[entry].aspects & ART)
            LIST_ADD(&selection->set.entries, entry);
    take_stock(selection, scene);
}

void selection_free(Selection *selection) {
    sprite_set_free(&selection->set);
    free(selection->named.items);
    free(selection->matched.items);
    free(selection->things.items);
    free(selection->layers.items);
    spritehit_broad_phase_free(selection->broad_phase);
}

bool selection_prepare(Selection *selection, LoadedScene *world, Error *error) {
    if (selection->prepared)
        return true;
    const Scene *scene = world->scene;
    Indices entries = {0};
    for (size_t i = 0; i < selection->set.entries.count; i++)
        LIST_ADD(&entries, selection->set.entries.items[i]);
    for (size_t i = 0; i < selection->set.cells.count; i++)
        LIST_ADD(&entries, scene_entry_index(scene, selection->set.cells.items[i]));
    if (selection->set.cells.count)
        indices_sort(&entries);
    selection->prepared = world_prepare(world, &entries, error);
    for (size_t i = 0; i < selection->layers.count; i++) {
        SelectedLayer *selected = &selection->layers.items[i];
        const TileLayer *layer = selected->layer;
        size_t first = indices_rank(&entries, layer->first_entry);
        for (size_t k = first;
             k < entries.count && entries.items[k] < layer->first_entry + layer->entry_count; k++) {
            ShExtent reach = world->entries[entries.items[k]].reach;
            selected->reach = k > first ? sh_extent_join(selected->reach, reach) : reach;
        }
    }
    free(entries.items);
    return selection->prepared;
}

bool selection_next(const Selection *selection, const Scene *scene, SelectionCursor *cursor,
                    SpriteId *id) {
    uint32_t thing = cursor->thing < selection->things.count
                         ? selection->things.items[cursor->thing]
                         : UINT32_MAX;
    for (; cursor->layer < selection->layers.count; cursor->layer++, cursor->cell = 0) {
        const TileLayer *layer = selection->layers.items[cursor->layer].layer;
        if (thing < layer->first_entry)
            break;
        while (cursor->cell < layer->cells.count)
            if (selection_has(selection, scene, *id = cell_id(layer, cursor->cell++)))
                return true;
    }
    *id = thing_id(thing);
    cursor->thing += thing != UINT32_MAX;
    return thing != UINT32_MAX;
}

typedef struct Gathering {
    const Selection *selection;
    const LoadedScene *world;
    const TileLayer *layer;
    ShExtent area;
    SpriteIds *near;
} Gathering;

static void fetch_envelope(void *context, uint32_t index, SpritehitMover *mover) {
    const Gathering *gathering = context;
    world_place_envelope(gathering->world, thing_id(gathering->selection->things.items[index]),
                         mover);
}

void selection_search_things(Selection *selection, LoadedScene *world, const SpritehitMover *mover,
                             double clearance, SpritehitVisit *visit, void *context) {
    if (!selection->things.count)
        return;
    if (!selection->broad_phase &&
        !(selection->broad_phase = spritehit_broad_phase_new(
              (uint32_t)selection->things.count, world->steps < 0 ? 0 : world->steps,
              fetch_envelope, &(Gathering){selection, .world = world})))
        out_of_memory();
    spritehit_broad_phase_search(selection->broad_phase, mover, clearance, visit, context);
}

static bool gather_thing(void *context, uint32_t index) {
    Gathering *gathering = context;
    LIST_ADD(gathering->near, thing_id(gathering->selection->things.items[index]));
    return true;
}

static void gather_cell(void *context, uint32_t cell) {
    Gathering *gathering = context;
    SpriteId id = cell_id(gathering->layer, cell);
    if (sh_extents_meet(world_extent(gathering->world, id), gathering->area) &&
        selection_has(gathering->selection, gathering->world->scene, id))
        LIST_ADD(gathering->near, id);
}

void selection_gather_cells(const Selection *selection, const SelectedLayer *layer,
                            const LoadedScene *world, const SpritehitMover *mover, double clearance,
                            SpriteIds *near) {
    ShExtent area =
        sh_extent_grow(sh_swept_extent(mover, world->steps), clearance + SH_SNAP_MARGIN);
    Gathering gathering = {selection, world, layer->layer, area, near};
    tile_layer_visit_near(layer->layer, sh_extent_subtract(area, layer->reach), gather_cell,
                          &gathering);
}

void selection_gather(Selection *selection, LoadedScene *world, const SpritehitMover *mover,
                      double clearance, SpriteIds *near) {
    selection_search_things(selection, world, mover, clearance, gather_thing,
                            &(Gathering){selection, .near = near});
    for (size_t i = 0; i < selection->layers.count; i++)
        selection_gather_cells(selection, &selection->layers.items[i], world, mover, clearance,
                               near);
}
