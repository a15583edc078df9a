/* The things that the sprites of a selection are parts of. */
#include "stage/selection.h"

uint32_t selection_thing_of(const Selection *selection, const Scene *scene, SpriteId id) {
    uint32_t outermost = scene_entry_of(scene, id)->thing;
    uint32_t named = 0;
    for (uint32_t at = outermost; at && at != selection->passed_over;
         at = scene_thing(scene, at)->holder) {
        outermost = at;
        if (indices_have(&selection->named.entries, scene_thing(scene, at)->lead))
            named = at;
    }
    return named ? named : outermost;
}

static uint64_t count_picked_cells(const SpriteIds *cells, const Scene *scene) {
    uint64_t count = 0;
    for (size_t i = 0; i < cells->count; i++) {
        SpriteId id = cells->items[i];
        const Cell *cell = scene_cell_of(scene, id);
        const Cell *last = i ? scene_cell_of(scene, cells->items[i - 1]) : NULL;
        bool is_another_part =
            last && last->column == cell->column && last->row == cell->row &&
            scene_entry_of(scene, id)->thing == scene_entry_of(scene, cells->items[i - 1])->thing;
        count += !is_another_part;
    }
    return count;
}

void selection_add_leads(const Selection *selection, const Scene *scene, Indices *leads) {
    for (size_t i = 0; i < selection->set.entries.count; i++) {
        uint32_t index = selection->set.entries.items[i];
        const SceneEntry *entry = &scene->entries.items[index];
        if (entry->is_empty_layer)
            continue;
        uint32_t thing =
            entry->layer ? entry->thing : selection_thing_of(selection, scene, loose_id(index));
        LIST_ADD(leads, scene_thing(scene, thing)->lead);
    }
    indices_sort(leads);
}

void selection_count_things(const Selection *selection, const Scene *scene, uint64_t *things,
                            uint64_t *unchecked) {
    Indices leads = {0};
    selection_add_leads(selection, scene, &leads);
    *things = count_picked_cells(&selection->set.cells, scene);
    *unchecked = 0;
    for (size_t i = 0; i < leads.count; i++)
        *things += scene_uses_of(scene, leads.items[i]);
    for (size_t i = 0; i < selection->named.entries.count; i++)
        if (!indices_have(&leads, selection->named.entries.items[i]))
            *unchecked += scene_uses_of(scene, selection->named.entries.items[i]);
    free(leads.items);
}

typedef struct PartSearch {
    const Selection *selection;
    const Scene *scene;
    const TileLayer *layer;
    uint32_t thing;
    SpriteIds *parts;
} PartSearch;

static void offer_cell(void *context, uint32_t cell) {
    const PartSearch *search = context;
    SpriteId id = cell_id(search->layer, cell);
    if (selection_has(search->selection, search->scene, id) &&
        scene_entry_of(search->scene, id)->thing == search->thing)
        LIST_ADD(search->parts, id);
}

void selection_add_parts(const Selection *selection, const Scene *scene, const Selection *side,
                         SpriteId id, SpriteIds *parts) {
    uint32_t number = selection_thing_of(side, scene, id);
    const Cell *cell = scene_cell_of(scene, id);
    for (size_t i = 0; cell && i < selection->layers.count; i++) {
        const TileLayer *layer = selection->layers.items[i].layer;
        if (layer->cells.items == scene_layer_of(scene, id)->cells.items)
            tile_layer_visit(layer, *cell, *cell, offer_cell,
                             &(PartSearch){selection, scene, layer, number, parts});
    }
    if (cell)
        return;
    const Thing *thing = scene_thing(scene, number);
    const Indices *loose = &selection->loose;
    size_t at = 0;
    BISECT(at, loose->count, middle, file_order(scene, loose->items[middle]) < thing->lead);
    for (; at < loose->count && file_order(scene, loose->items[at]) < thing->end; at++)
        if (selection_thing_of(side, scene, loose_id(loose->items[at])) == number)
            LIST_ADD(parts, loose_id(loose->items[at]));
}
