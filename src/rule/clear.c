/* `clear` and `any`: each loose sprite and each layer that a sprite of `a` collides with. */
#include "base/system.h"
#include "rule/kinds.h"
#include "rule/misses.h"

/* Where both sides select both sprites, the pair is reported once, with the earlier one as `a`. */
static bool is_reported_from_here(const Search *search, SpriteId b) {
    const Scene *scene = search->stage->scene;
    const RuleCheck *check = search->check;
    bool is_mutual =
        selection_has(check->a, scene, b) && selection_has(check->b, scene, search->a.sprite);
    if (is_mutual && b <= search->a.sprite)
        return false;
    return check->rule->own == are_one_thing(check, search->a.sprite, b);
}

static bool touches(Search *search, SpriteId cell) {
    Question question = *search->check->question;
    question.prefers_pixels = false;
    question.query.method = SPRITEHIT_BY_EXACT;
    question.query.touching = true;
    return search_collides(search, (Counterpart){.first.sprite = cell}, &question);
}

/* A line may run down the seam of two cells, and so collide with a layer but with no cell of it. */
static bool find_cells_hit(Search *search, const SpriteId *cells, size_t count, SpriteIds *hit,
                           bool *is_in_a_seam) {
    if (!search_hits_cells(search, cells, count, search->check->question, hit))
        return false;
    *is_in_a_seam = !hit->count;
    for (size_t i = 0; *is_in_a_seam && i < count; i++)
        if (touches(search, cells[i]))
            LIST_ADD(hit, cells[i]);
    return true;
}

static bool check_cells(Search *search, const SpriteId *cells, size_t count) {
    SpriteIds hit = {0};
    bool is_in_a_seam;
    bool collides = find_cells_hit(search, cells, count, &hit, &is_in_a_seam);
    if (collides) {
        Counterpart b = {{hit.count ? hit.items[0] : cells[0], 0}, hit.items, hit.count};
        /* The cells that it only touches can be part of why it is stuck, and they shape
         * its normal. */
        if (is_in_a_seam || search->check->question->query.measure)
            b = (Counterpart){b.first, cells, count};
        search_report(search, b, hit.count ? hit.count : count);
    }
    free(hit.items);
    return collides;
}

/* With the cells as `a`, the first one along such a seam reports it, as if the sides
 * were swapped. */
static void check_seam(Search *search, FrameRef b) {
    const Scene *scene = search->stage->scene;
    const TileLayer *layer = scene_layer_of(scene, search->a.sprite);
    if (!layer || search->check->rule->own)
        return;
    RuleCheck mirror;
    Search mirrored = search_mirrored(search, b, &mirror);
    if (sh_is_blocky(&mirrored.mover.sprite) || !touches(&mirrored, search->a.sprite) ||
        mirrored.unanswered)
        return;
    SpriteIds *near = &mirrored.near;
    SpriteIds hit = {0};
    bool is_in_a_seam;
    search_gather(&mirrored, &mirrored.mover, 0, near);
    size_t first = 0;
    while (first < near->count && scene_layer_of(scene, near->items[first]) != layer)
        first++;
    const SpriteId *cells = near->items + first;
    size_t count = search_layer_run(&mirrored, cells, near->count - first);
    if (count && find_cells_hit(&mirrored, cells, count, &hit, &is_in_a_seam) && is_in_a_seam &&
        hit.count && hit.items[0] == search->a.sprite)
        check_cells(&mirrored, cells, count);
    free(hit.items);
    free(near->items);
}

static void check_loose(Search *search, SpriteId id) {
    Counterpart b = {.first.sprite = id};
    uint32_t end;
    for (search_partner_frames(search, id, &b.first.frame, &end);
         b.first.frame < end && rule_check_goes_on(search->check); b.first.frame++) {
        bool collides = !stage_is_blank(search->stage, b.first) &&
                        search_collides(search, b, search->check->question);
        if (!collides)
            check_seam(search, b.first);
        if (collides || search->stage->run->settings.all)
            search_report(search, b, 0);
    }
}

static void report_clear_layer(Search *search, const SelectedLayer *layer) {
    FrameRef nearest;
    if (search_nearest(search, layer, &nearest, &(double){0}) &&
        is_reported_from_here(search, nearest.sprite))
        search_report(search, (Counterpart){nearest, &nearest.sprite, 1}, 0);
}

/* Under --all, reports the layers of `b` that come before this sprite, from `*layer` on. */
static void pass_layers(Search *search, size_t *layer, SpriteId before) {
    const Selection *b = search->check->b;
    for (; *layer < b->layers.count && b->layers.items[*layer].layer->first_entry < before >> 32;
         ++*layer)
        if (search->stage->run->settings.all && rule_check_goes_on(search->check))
            report_clear_layer(search, &b->layers.items[*layer]);
}

static void check_frame(Search *search) {
    const SpriteIds *near = &search->near;
    size_t layer = 0;
    for (size_t i = 0; i < near->count && rule_check_goes_on(search->check);) {
        size_t cells = search_layer_run(search, near->items + i, near->count - i);
        pass_layers(search, &layer, near->items[i]);
        if (cells)
            layer += check_cells(search, near->items + i, cells);
        else
            check_loose(search, near->items[i]);
        i += cells ? cells : 1;
    }
    pass_layers(search, &layer, UINT64_MAX);
}

static void find_collisions(Search *search) {
    Stage *stage = search->stage;
    const Selection *b = search->check->b;
    bool all = stage->run->settings.all;
    SpritehitMover envelope;
    stage_place_envelope(stage, search->a.sprite, &envelope);
    if (stage_entry(stage, search->a.sprite)->empty && !all)
        return;
    if (findings_too_late(search->check->findings, envelope.motion.start, search->a.sprite)) {
        search->check->cut_short = true;
        return;
    }
    uint64_t start = system_nanoseconds();
    SpriteIds *near = &search->near;
    search_gather(search, &envelope, search->check->question->query.clearance, near);
    if (search->check->rule->own && !near->count) {
        report_lack_of_own_parts(search);
        return;
    }
    for (size_t i = 0; all && i < b->loose.count; i++)
        if (loose_id(b->loose.items[i]) != search->a.sprite)
            LIST_ADD(near, loose_id(b->loose.items[i]));
    sprite_ids_sort(near);
    size_t kept = 0;
    for (size_t i = 0; i < near->count; i++)
        if ((all || !stage_entry(stage, near->items[i])->empty) &&
            is_reported_from_here(search, near->items[i]))
            near->items[kept++] = near->items[i];
    near->count = kept;
    stage->run->totals.check_ns += system_nanoseconds() - start;
    for (uint32_t frame = 0;
         (kept || all) && frame < stage_entry(stage, search->a.sprite)->frame_count; frame++) {
        search_take_frame(search, frame);
        if (all || !spritehit_is_empty(&search->mover.sprite))
            check_frame(search);
    }
}

/* Of many cells, only those near a sprite of `b` can collide with one. */
static void check_cells_near_b(RuleCheck *check) {
    Search search = {check, .stage = check->stage};
    SpriteIds near = {0};
    for (size_t i = 0; i < check->b->loose.count; i++) {
        SpritehitMover envelope;
        stage_place_envelope(check->stage, loose_id(check->b->loose.items[i]), &envelope);
        selection_gather(check->a, check->stage, &envelope, check->question->query.clearance,
                         &near);
    }
    sprite_ids_sort(&near);
    check->compared = check->b->count;
    for (size_t i = 0; i < near.count && rule_check_goes_on(check); i++) {
        search.a.sprite = near.items[i];
        find_collisions(&search);
    }
    free(near.items);
    free(search.near.items);
}

void check_clear(RuleCheck *check) {
    bool b_is_few_and_loose = !check->b->layers.count && check->b->count < check->a->count;
    if (check->a->layers.count && b_is_few_and_loose && !check->stage->run->settings.all &&
        !check->rule->own)
        check_cells_near_b(check);
    else
        search_each_sprite(check, find_collisions);
}
