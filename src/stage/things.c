/* A thing as a whole: the parts by which it is taken, and things that only a stage has. */
#include "read/shapes.h"
#include "stage/derive.h"
#include "stage/roles.h"

void list_parts_of(const Scene *scene, uint32_t thing, Aspect aspect, Indices *entries) {
    for (uint32_t i = scene_thing(scene, thing)->lead; i < scene_thing(scene, thing)->end; i++) {
        const SceneEntry *entry = &scene->entries.items[i];
        bool is_of_its_sort = !entry->layer == !scene_lead(scene, thing)->layer;
        if (entry->aspects >> aspect & 1 && entry->part_count && is_of_its_sort &&
            !entry->only_lifts)
            LIST_ADD(entries, i);
    }
}

/* In a game, a part that cannot be read or covers nothing must not hide the thing from
 * its checks. */
static void keep_what_covers_anything(Stage *stage, Indices *entries) {
    size_t kept = 0;
    for (size_t i = 0; i < entries->count; i++)
        if (!stage->run->world ||
            (stage_can_read(stage, entries->items[i]) && !stage->entries[entries->items[i]].empty))
            entries->items[kept++] = entries->items[i];
    entries->count = kept;
}

static void find_telling_parts(Stage *stage, uint32_t lead, Indices *entries) {
    static const Aspect BEST_FIRST[] = {ASPECT_SHAPE, ASPECT_AREA, ASPECT_ART};
    entries->count = 0;
    for (size_t i = 0; !entries->count && i < COUNT_OF(BEST_FIRST); i++) {
        list_parts_of(stage->scene, stage->scene->entries.items[lead].thing, BEST_FIRST[i],
                      entries);
        keep_what_covers_anything(stage, entries);
    }
}

bool choose_telling_parts(Stage *stage, const SpriteSet *leads, SpriteSet *parts, Error *error) {
    const Scene *scene = stage->scene;
    Indices found = {0};
    SpriteSet bare = {0};
    for (size_t i = 0; i < leads->entries.count; i++) {
        uint32_t lead = leads->entries.items[i];
        find_telling_parts(stage, lead, &found);
        sprite_set_add(parts, &(SpriteSet){.entries = found});
        if (!found.count && !scene->entries.items[lead].layer)
            LIST_ADD(&bare.entries, lead);
    }
    for (size_t i = 0; i < leads->cells.count; i++) {
        uint32_t lead = scene_entry_index(scene, leads->cells.items[i]);
        find_telling_parts(stage, lead, &found);
        /* The cells of the parts of one tile follow each other, as their entries do. */
        for (size_t k = 0; k < found.count; k++)
            LIST_ADD(&parts->cells, leads->cells.items[i] + (found.items[k] - lead));
    }
    bool ok = derive_parts(stage, &(Form){ASPECT_POINT, NULL}, &bare, parts, error);
    free(found.items);
    sprite_set_free(&bare);
    return ok;
}

uint32_t stage_add_rectangle(Stage *stage, SceneEntry entry, ShExtent box) {
    SpritehitVector corner = {box.x0, box.y0};
    SpriteSpec *spec = give_a_pixel(stage, &entry, corner);
    Error unused;
    spec_set_sized_shape(
        spec, &stage->arena, SPRITEHIT_RECT,
        (SpritehitVector){sh_most(1, box.x1 - box.x0), sh_most(1, box.y1 - box.y0)}, &unused);
    spec->placement.position = corner;
    uint32_t index = stage_add_thing(stage, entry);
    scene_last_thing(stage->scene)->anchor = corner;
    return index;
}

static ShExtent extent_of_thing(Stage *stage, uint32_t thing) {
    Indices parts = {0};
    ShExtent box = SH_NO_EXTENT;
    find_telling_parts(stage, scene_thing(stage->scene, thing)->lead, &parts);
    for (size_t i = 0; i < parts.count; i++)
        box = sh_extent_join(box, stage->entries[parts.items[i]].extent);
    free(parts.items);
    return box;
}

uint32_t stage_add_arrival(Stage *stage, SceneEntry entry, Arrival arrival) {
    SpritehitVector anchor = arrival.point;
    ShExtent box = SH_NO_EXTENT;
    if (arrival.thing) {
        anchor = sh_plus(anchor, scene_thing(stage->scene, arrival.thing)->anchor);
        box = sh_extent_add(extent_of_thing(stage, arrival.thing), sh_extent_at(arrival.point));
    }
    if (!(box.x0 <= box.x1))
        box = sh_extent_at((SpritehitVector){floor(anchor.x), floor(anchor.y)});
    /* Many games draw a door into its wall, and put the player down in front of it. */
    else if (stage_has_role(stage, ROLE_DOORS, scene_thing(stage->scene, arrival.thing)->lead))
        box = sh_extent_grow(box, 1);
    uint32_t index = stage_add_rectangle(stage, entry, box);
    scene_last_thing(stage->scene)->anchor = anchor;
    return index;
}
