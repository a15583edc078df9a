#include "scene/derive.h"

#include "read/shapes.h"

/* What the stage has derived is kept by the form, and by the lead entry or the layer. */
typedef struct DerivedKey {
    uint64_t aspect, source, is_layer;
} DerivedKey;

static void **slot_of(Stage *stage, const Form *form, uint32_t source, bool is_layer) {
    return table_slot(&stage->derived, &(DerivedKey){form->aspect, source, is_layer},
                      sizeof(DerivedKey));
}

/* It shares the cells of the layer, and has a blank entry for each of that one's. */
static const TileLayer *twin_of(Stage *stage, const Form *form, const TileLayer *layer) {
    void **known = slot_of(stage, form, layer->first_entry, true);
    if (*known)
        return *known;
    TileLayer *twin = *known = arena_copy(&stage->arena, layer, sizeof *layer);
    twin->first_entry = (uint32_t)stage->scene->entries.count;
    twin->entry_shift = twin->first_entry - layer->first_entry;
    for (uint32_t i = 0; i < layer->entry_count; i++)
        stage_add_entry(stage, (SceneEntry){.layer = twin});
    return twin;
}

static void make_point(Stage *stage, const Thing *thing, SceneEntry *entry) {
    SpriteSpec *spec = ARENA_NEW(&stage->arena, SpriteSpec, 1);
    Error unused;
    spec_init(spec);
    spec->label = entry->where;
    spec_set_sized_shape(spec, &stage->arena, SPRITEHIT_RECT, (SpritehitVector){1, 1}, &unused);
    spec->placement.position = (SpritehitVector){floor(thing->anchor.x), floor(thing->anchor.y)};
    spec->refusal = thing->refusal;
    entry->parts = spec;
    entry->part_count = 1;
}

/* Sets the index of the derived entry. */
static bool derive_entry(Stage *stage, const Form *form, uint32_t lead, uint32_t *index,
                         Error *error) {
    (void)error;
    const uint32_t *known = *slot_of(stage, form, lead, false);
    if (known) {
        *index = *known;
        return true;
    }
    SceneEntry entry = stage->scene->entries.items[lead];
    entry.aspects = 1U << form->aspect;
    make_point(stage, scene_thing(stage->scene, entry.thing), &entry);
    if (entry.layer) {
        entry.layer = twin_of(stage, form, entry.layer);
        *index = lead + entry.layer->entry_shift;
        stage->own.entries.items[*index] = entry;
    } else {
        *index = stage_add_entry(stage, entry);
    }
    *slot_of(stage, form, lead, false) = arena_copy(&stage->arena, index, sizeof *index);
    return true;
}

bool derive_parts(Stage *stage, const Form *form, const SpriteSet *leads, SpriteSet *parts,
                  Error *error) {
    uint32_t index;
    for (size_t i = 0; i < leads->entries.count; i++) {
        if (!derive_entry(stage, form, leads->entries.items[i], &index, error))
            return false;
        LIST_ADD(&parts->entries, index);
    }
    for (size_t i = 0; i < leads->cells.count; i++) {
        SpriteId cell = leads->cells.items[i];
        if (!derive_entry(stage, form, scene_entry_index(stage->scene, cell), &index, error))
            return false;
        LIST_ADD(&parts->cells, cell_id(stage->scene->entries.items[index].layer, (uint32_t)cell));
    }
    return true;
}
