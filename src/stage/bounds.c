/* The bounds of a level whose file gives it no rectangle. */
#include "read/shapes.h"
#include "stage/derive.h"

static ShExtent round_cells(const Scene *scene) {
    ShExtent all = SH_NO_EXTENT;
    for (size_t i = 0; i < scene->layers.count; i++) {
        const TileLayer *layer = scene->layers.items[i];
        ShExtent places = SH_NO_EXTENT;
        for (size_t k = 0; k < layer->cells.count; k++)
            places =
                sh_extent_join(places, sh_extent_at(cell_position(layer, &layer->cells.items[k])));
        all = sh_extent_join(all, sh_extent_add(places, lattice_cell_box(&layer->lattice)));
    }
    return all;
}

/* Art that cannot be read is an error only for the rules that select it, so it is left out here. */
static ShExtent round_everything(Stage *stage) {
    const Scene *scene = stage->scene;
    ShExtent all = SH_NO_EXTENT;
    Indices entries = {0};
    for (uint32_t i = 0; i < scene_thing(scene, scene->bounds)->lead; i++)
        if (scene->entries.items[i].aspects && scene->entries.items[i].part_count &&
            !scene->entries.items[i].is_endless)
            LIST_ADD(&entries, i);
    stage_prepare(stage, &entries, NULL);
    for (size_t i = 0; i < entries.count; i++)
        if (stage->entries[entries.items[i]].ready)
            all = sh_extent_join(all, stage->entries[entries.items[i]].extent);
    free(entries.items);
    for (uint32_t number = scene->root + 1; number < scene->bounds; number++) {
        const Thing *thing = scene_thing(scene, number);
        bool is_bare = thing->has_no_rectangle && thing->end == thing->lead + 1 &&
                       !thing->is_elsewhere && !thing->refusal;
        SpritehitVector pixel = {floor(thing->anchor.x), floor(thing->anchor.y)};
        if (is_bare)
            all = sh_extent_join(all, (ShExtent){pixel.x, pixel.y, pixel.x + 1, pixel.y + 1});
    }
    return all;
}

bool stage_bounds(Stage *stage, uint32_t *entry) {
    const Scene *scene = stage->scene;
    *entry = stage->found_bounds ? stage->found_bounds : scene_thing(scene, scene->bounds)->lead;
    if (scene->entries.items[*entry].part_count)
        return true;
    ShExtent box = scene->layers.count ? round_cells(scene) : round_everything(stage);
    if (!(box.x0 < box.x1 && box.y0 < box.y1))
        return false;
    SceneEntry bounds = scene->entries.items[*entry];
    SpriteSpec *spec = ARENA_NEW(&stage->arena, SpriteSpec, 1);
    Error unused;
    spec_init(spec);
    spec->label = bounds.where;
    spec_set_sized_shape(spec, &stage->arena, SPRITEHIT_RECT,
                         (SpritehitVector){box.x1 - box.x0, box.y1 - box.y0}, &unused);
    spec->placement.position = (SpritehitVector){box.x0, box.y0};
    bounds.parts = spec;
    bounds.part_count = 1;
    *entry = stage->found_bounds = stage_add_entry(stage, bounds);
    return true;
}

bool stage_own_bounds(Stage *stage, ShExtent *box) {
    if (!scene_has_own_bounds(stage->scene))
        return false;
    uint32_t entry = scene_thing(stage->scene, stage->scene->bounds)->lead;
    stage_prepare(stage, &(Indices){&entry, 1, 0}, NULL);
    *box = stage->entries[entry].extent;
    return !stage->entries[entry].empty;
}
