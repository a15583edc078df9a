/* Under `clear` and `any`: each thing and each layer that a sprite hits. */
#include "base/system.h"
#include "scene/search.h"

/* When both sides select both sprites, the pair is the earlier one's. */
static bool is_own_pair(const Search *search, SpriteId b) {
    const Scene *scene = search->world->scene;
    const RuleCheck *check = search->check;
    return !(b < search->a.sprite && selection_has(check->a, scene, b) &&
             selection_has(check->b, scene, search->a.sprite)) &&
           !search_are_one_instance(search, b);
}

static bool collides(Search *search, Counterpart b, const Question *question,
                     SpritehitMethod *method) {
    SpritehitEncounter encounter;
    if (!search_ask(search, b, question, true, &encounter))
        return false;
    *method = encounter.result.method;
    return encounter.result.collide;
}

static void check_thing(Search *search, SpriteId id) {
    Counterpart b = {.first.sprite = id};
    uint32_t end;
    for (search_partner_frames(search, id, &b.first.frame, &end);
         b.first.frame < end && search_goes_on(search); b.first.frame++)
        if (search->world->run->settings.all ||
            (!world_is_blank(search->world, b.first) &&
             collides(search, b, search->check->question, &(SpritehitMethod){0})))
            search_report(search, b, 0);
}

/* The verdict is that of the cells together, as a line may run down the seam of two. */
static bool check_cells(Search *search, const SpriteId *cells, size_t count) {
    Question each = *search->check->question;
    if (!collides(search, (Counterpart){{cells[0], 0}, cells, count}, &each, &each.query.method))
        return false;
    each.prefers_pixels = false;
    SpriteIds hit = {0};
    for (int round = 0; round < 2 && !hit.count && count > 1; round++, each.query.touching = true)
        for (size_t i = 0; i < count; i++)
            if (collides(search, (Counterpart){.first.sprite = cells[i]}, &each,
                         &(SpritehitMethod){0}))
                LIST_ADD(&hit, cells[i]);
    SpriteId first = hit.count ? hit.items[0] : cells[0];
    /* Those that it only touches can be part of why it is stuck, and they shape its normal. */
    bool enough = hit.count && !each.query.measure &&
                  collides(search, (Counterpart){{first, 0}, hit.items, hit.count},
                           search->check->question, &(SpritehitMethod){0});
    search_report(search,
                  (Counterpart){{first, 0}, enough ? hit.items : cells, enough ? hit.count : count},
                  hit.count ? hit.count : count);
    free(hit.items);
    return true;
}

static void report_clear_layer(Search *search, const SelectedLayer *layer) {
    FrameRef nearest;
    if (search_nearest(search, layer, &nearest, &(double){0}) &&
        is_own_pair(search, nearest.sprite))
        search_report(search, (Counterpart){nearest, &nearest.sprite, 1}, 0);
}

/* Under --all, reports the layers of `b` that come before this sprite, from `*layer` on. */
static void pass_layers(Search *search, size_t *layer, SpriteId before) {
    const Selection *b = search->check->b;
    for (; *layer < b->layers.count && b->layers.items[*layer].layer->first_entry < before >> 32;
         ++*layer)
        if (search->world->run->settings.all && search_goes_on(search))
            report_clear_layer(search, &b->layers.items[*layer]);
}

static void check_frame(Search *search) {
    const SpriteIds *near = &search->near;
    size_t layer = 0;
    for (size_t i = 0; i < near->count && search_goes_on(search);) {
        size_t cells = search_layer_run(search, near->items + i, near->count - i);
        pass_layers(search, &layer, near->items[i]);
        if (cells)
            layer += check_cells(search, near->items + i, cells);
        else
            check_thing(search, near->items[i]);
        i += cells ? cells : 1;
    }
    pass_layers(search, &layer, UINT64_MAX);
}

void find_collisions(Search *search) {
    LoadedScene *world = search->world;
    const Selection *b = search->check->b;
    bool all = world->run->settings.all;
    SpritehitMover envelope;
    world_place_envelope(world, search->a.sprite, &envelope);
    if (world_entry(world, search->a.sprite)->empty && !all)
        return;
    if (findings_too_late(search->findings, envelope.motion.start, search->a.sprite)) {
        search->skipped_some = true;
        return;
    }
    uint64_t start = system_nanoseconds();
    SpriteIds *near = &search->near;
    search_gather(search, &envelope, search->check->question->query.clearance, near);
    for (size_t i = 0; all && i < b->things.count; i++)
        if (thing_id(b->things.items[i]) != search->a.sprite)
            LIST_ADD(near, thing_id(b->things.items[i]));
    sprite_ids_sort(near);
    size_t kept = 0;
    for (size_t i = 0; i < near->count; i++)
        if ((all || !world_entry(world, near->items[i])->empty) &&
            is_own_pair(search, near->items[i]))
            near->items[kept++] = near->items[i];
    near->count = kept;
    world->run->totals.check_ns += system_nanoseconds() - start;
    for (uint32_t frame = 0;
         (kept || all) && frame < world_entry(world, search->a.sprite)->frame_count; frame++) {
        search_take_frame(search, frame);
        if (all || !spritehit_is_empty(&search->mover.sprite))
            check_frame(search);
    }
}
