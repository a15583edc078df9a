#include "stage/derive.h"

#include "read/shapes.h"

/* What the stage has derived is kept by the form, and by the lead entry or the layer. */
typedef struct DerivedKey {
    uint64_t aspect, rule, source, is_layer;
} DerivedKey;

static void **slot_of(Stage *stage, const Form *form, uint32_t source, bool is_layer) {
    return table_slot(&stage->derived,
                      &(DerivedKey){form->aspect, (uintptr_t)form->rule, source, is_layer},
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

/* A rectangle of this size, transformed. */
typedef struct Box {
    SpritehitVector size;
    SpritehitMatrix to_world;
    bool exists;
} Box;

static Box upright_box(ShExtent extent) {
    return (Box){
        {extent.x1 - extent.x0, extent.y1 - extent.y0}, {1, 0, 0, 1, extent.x0, extent.y0}, true};
}

static bool box_round_art(Stage *stage, const Thing *thing, Box *box, Error *error) {
    Indices art = {0};
    for (uint32_t i = thing->lead; i < thing->end; i++) {
        const SceneEntry *entry = &stage->scene->entries.items[i];
        if (entry->aspects & ART && entry->part_count && !entry->layer)
            LIST_ADD(&art, i);
    }
    bool ok = stage_prepare(stage, &art, error);
    ShExtent extent = {0};
    for (size_t i = 0; ok && i < art.count; i++) {
        ShExtent more = stage->entries[art.items[i]].extent;
        extent = i ? sh_extent_join(extent, more) : more;
        *box = upright_box(extent);
    }
    free(art.items);
    return ok;
}

/* The box of a cell is measured from where the cell stands. */
static bool find_box(Stage *stage, const Thing *thing, Box *box, Error *error) {
    *box = (Box){0};
    if (thing->has_no_rectangle)
        return box_round_art(stage, thing, box, error);
    uint32_t index = thing->lead + thing->frame;
    const SceneEntry *entry = &stage->scene->entries.items[index];
    if (!stage_prepare(stage, &(Indices){&index, 1, 0}, error))
        return false;
    const PreparedEntry *prepared = &stage->entries[index];
    if (prepared->empty)
        return true;
    if (entry->layer) {
        *box = upright_box(lattice_cell_box(&entry->layer->lattice));
        return true;
    }
    SpritehitMover first;
    if (!loaded_place(prepared->parts, 0, &first, error))
        return false;
    *box =
        (Box){{first.sprite.figure.w, first.sprite.figure.h}, sh_world_matrix(&first.sprite), true};
    return true;
}

static SpriteSpec *give_one_part(Stage *stage, SceneEntry *entry) {
    SpriteSpec *spec = ARENA_NEW(&stage->arena, SpriteSpec, 1);
    spec_init(spec);
    spec->label = entry->where;
    entry->parts = spec;
    entry->part_count = 1;
    return spec;
}

SpriteSpec *give_a_pixel(Stage *stage, SceneEntry *entry, SpritehitVector point) {
    SpriteSpec *spec = give_one_part(stage, entry);
    Error unused;
    spec_set_sized_shape(spec, &stage->arena, SPRITEHIT_RECT, (SpritehitVector){1, 1}, &unused);
    spec->placement.position = (SpritehitVector){floor(point.x), floor(point.y)};
    return spec;
}

static bool make_box(Stage *stage, const Thing *thing, bool ignores_art, SceneEntry *entry,
                     Error *error) {
    Box box;
    if (ignores_art && entry->layer)
        box = upright_box(lattice_cell_box(&entry->layer->lattice));
    else if (!find_box(stage, thing, &box, error))
        return false;
    /* An upright or level line is its own box. */
    if (!box.exists || box.size.x == 0 || box.size.y == 0) {
        entry->part_count *= box.exists;
        return true;
    }
    const MotionSpec motion =
        entry->part_count ? entry->parts->motion : (MotionSpec){.end = INT32_MAX};
    SpriteSpec *spec = give_one_part(stage, entry);
    spec->motion = motion;
    const Lattice *lattice = entry->layer ? &entry->layer->lattice : NULL;
    if (lattice && !lattice_has_upright_cells(lattice)) {
        spec_set_points(spec, &stage->arena, SPRITEHIT_POLYGON, lattice->outline,
                        lattice->outline_count);
        return true;
    }
    spec->placement.matrix = box.to_world;
    return spec_set_sized_shape(spec, &stage->arena, SPRITEHIT_RECT, box.size, error);
}

const SpriteSpec *stand_in_at(Stage *stage, const StandIn *stand_in, SpritehitVector at) {
    SpriteSpec *parts =
        arena_copy(&stage->arena, stand_in->parts, stand_in->part_count * sizeof *parts);
    for (uint32_t i = 0; i < stand_in->part_count; i++) {
        parts[i].placement.matrix.e += at.x;
        parts[i].placement.matrix.f += at.y;
    }
    return parts;
}

bool find_foothold(Stage *stage, const Rule *rule, const Thing *thing, SpritehitVector *at,
                   Error *error) {
    Box box = {0};
    if (thing->refusal) {
        const SceneEntry *lead = &stage->scene->entries.items[thing->lead];
        error_set(error, "%s: %s", lead->where, thing->refusal);
        return stage_fail_at(stage, lead->line, error);
    }
    if (rule->has_at && !thing->has_no_size && !find_box(stage, thing, &box, error))
        return false;
    *at = thing->anchor;
    if (box.exists)
        *at = sh_transform(&box.to_world,
                           (SpritehitVector){rule->at.x * box.size.x, rule->at.y * box.size.y});
    return true;
}

static bool make_stand_in(Stage *stage, const Rule *rule, const Thing *thing, SceneEntry *entry,
                          Error *error) {
    SpritehitVector at = {0};
    if (!find_foothold(stage, rule, thing, &at, error))
        return false;
    entry->parts = stand_in_at(stage, rule->as, at);
    entry->part_count = rule->as->part_count;
    return true;
}

/* An entry that is left with no part stands for none. */
static bool make_parts(Stage *stage, const Form *form, SceneEntry *entry, Error *error) {
    const Thing *thing = scene_thing(stage->scene, entry->thing);
    entry->aspects = 1U << form->aspect;
    if (thing->is_elsewhere)
        return true;
    if (form->aspect == ASPECT_BOX || form->aspect == ASPECT_CELL)
        return make_box(stage, thing, form->aspect == ASPECT_CELL, entry, error);
    if (form->aspect == ASPECT_ART)
        return make_stand_in(stage, form->rule, thing, entry, error);
    give_a_pixel(stage, entry, thing->anchor)->refusal = thing->refusal;
    return true;
}

/* In a game, a thing whose art cannot be read has no box, and all the rest is still checked. */
static bool is_let_off(Stage *stage, const SceneEntry *lead) {
    const Thing *thing = scene_thing(stage->scene, lead->thing);
    bool can_read_all = true;
    for (uint32_t i = thing->lead; stage->run->world && i < thing->end; i++)
        if (stage->scene->entries.items[i].aspects & ART)
            can_read_all &= stage_can_read(stage, i);
    return !can_read_all;
}

/* Sets the index of the derived entry, or 0 if the thing has no such part. */
static bool derive_entry(Stage *stage, const Form *form, uint32_t lead, uint32_t *index,
                         Error *error) {
    const uint32_t *known = *slot_of(stage, form, lead, false);
    if (known) {
        *index = *known;
        return true;
    }
    SceneEntry entry = stage->scene->entries.items[lead];
    bool is_made = make_parts(stage, form, &entry, error);
    if (!is_made && !is_let_off(stage, &entry))
        return false;
    if (!is_made || !entry.part_count) {
        *index = 0;
    } else if (entry.layer) {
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
        if (index)
            LIST_ADD(&parts->entries, index);
    }
    for (size_t i = 0; i < leads->cells.count; i++) {
        SpriteId cell = leads->cells.items[i];
        if (!derive_entry(stage, form, scene_entry_index(stage->scene, cell), &index, error))
            return false;
        if (index)
            LIST_ADD(&parts->cells,
                     cell_id(stage->scene->entries.items[index].layer, (uint32_t)cell));
    }
    return true;
}
