#include "rule/walk/places.h"

#include "core/walk/cover.h"
#include "rule/walk/leaps.h"
#include "stage/derive.h"

void walk_fail(const RuleCheck *check, SpritehitStatus status) {
    Error error;
    error_set(&error, "%.400s: %s", check->rule->where, spritehit_status_message(status));
    stage_fail_at(check->stage, 0, &error);
    rule_check_add_error(check, &error);
}

/* To touch a hazard is to die, so the body is never where it would, just as with a wall. */
static SpritehitStatus add_hazards(Walk *walk, const RuleCheck *check) {
    ShStamps both = {.status =
                         walk_contacts(walk, check->stage, check->hazards, &walk->on_hazards)};
    walk->in_walls = walk->blocked;
    walk->blocked = (ShArea){0};
    sh_stamps_add_sums(&both, &walk->on_hazards, (SpritehitRect){0, 0, 1, 1});
    sh_stamps_add_sums(&both, &walk->in_walls, (SpritehitRect){0, 0, 1, 1});
    return sh_stamps_unite(&both, walk->range, &walk->blocked);
}

/* A thing of `from` is never a wall, or a player who is saved in the level would be in the way of
 * the body. */
static SpritehitStatus find_blocked(Walk *walk, const RuleCheck *check) {
    const Scene *scene = check->stage->scene;
    const Selection *walls = check->b;
    SpriteIds parts = {0};
    for (size_t i = 0; i < check->from->loose.count; i++)
        selection_add_parts(walls, scene, check->from, loose_id(check->from->loose.items[i]),
                            &parts);
    Indices starts = {0};
    for (size_t i = 0; i < parts.count; i++)
        LIST_ADD(&starts, scene_entry_index(scene, parts.items[i]));
    indices_sort(&starts);
    SpritehitStatus status =
        walk_contacts_without(walk, check->stage, walls, &starts, &walk->blocked);
    free(parts.items);
    free(starts.items);
    return status || !check->hazards->count ? status : add_hazards(walk, check);
}

/* The stand-in has been verified, so it can be loaded. All its frames together are the body. */
static SpritehitStatus draw_body(Run *run, const StandIn *as, ShArea *body) {
    ShStamps stamps = {0};
    Error unused;
    SpritehitRect all = {0};
    for (uint32_t i = 0; i < as->part_count; i++) {
        LoadedSprite loaded = loaded_new(run, &as->parts[i]);
        bool ok = loaded_load(&loaded, run, &unused) && loaded_prepare(&loaded, run, 0, &unused);
        SpritehitMover mover;
        for (uint32_t frame = 0; ok && !stamps.status && frame < loaded_frame_count(&loaded) &&
                                 loaded_place(&loaded, frame, &mover, &unused);
             frame++) {
            ShArea pixels = {0};
            all = sh_rect_join(all, spritehit_bounds(&mover.sprite));
            stamps.status = sh_area_of_sprite(&pixels, &mover.sprite, all, false);
            sh_stamps_add_sums(&stamps, &pixels, (SpritehitRect){0, 0, 1, 1});
            sh_area_free(&pixels);
        }
        loaded_free(&loaded);
    }
    return sh_stamps_unite(&stamps, all, body);
}

/* Where the level has no rectangle of its own, its sky is open by one body all round. */
static SpritehitMover open_bounds(const RuleCheck *check, SpritehitRect body) {
    /* All the standard checks of a level share one walk, so its bounds must not depend on their
     * `a`. */
    ShExtent box = check->a->finite_extent;
    if (check->rule->standard)
        box = sh_extent_join(stage_select_role(check->stage, ROLE_LEVEL)->extent,
                             stage_select_role(check->stage, ROLE_THINGS)->finite_extent);
    box = sh_extent_join(box, check->from->finite_extent);
    uint32_t entry;
    if (stage_bounds(check->stage, &entry) &&
        stage_prepare(check->stage, &(Indices){&entry, 1, 0}, NULL))
        box = sh_extent_join(box, check->stage->entries[entry].extent);
    SpritehitRect pixels = box.x0 <= box.x1 ? area_round(box) : (SpritehitRect){0};
    return envelope_of(sh_extent_of((SpritehitRect){pixels.x - body.w, pixels.y - body.h,
                                                    pixels.w + 2 * body.w, pixels.h + 2 * body.h}));
}

static SpritehitSprite bounds_of(const RuleCheck *check, SpritehitRect body) {
    const Scene *scene = check->stage->scene;
    SpritehitMover mover;
    if (!stage_own_bounds(check->stage, &(ShExtent){0}))
        return open_bounds(check, body).sprite;
    stage_place(check->stage, (FrameRef){loose_id(scene_thing(scene, scene->bounds)->lead), 0},
                &mover);
    return mover.sprite;
}

SpritehitStatus walk_find_reached(Walk *walk) {
    if (walk->knows_reached)
        return SPRITEHIT_OK;
    walk->knows_reached = true;
    if (walk->leaps)
        return sh_tour_area(&walk->leaps->tour, &walk->reached);
    return sh_regions_area(&walk->regions, walk->is_reached, &walk->reached);
}

static void free_walk(StageGuest *guest) {
    Walk *walk = (Walk *)guest;
    sh_area_free(&walk->body);
    sh_area_free(&walk->in_bounds);
    sh_area_free(&walk->blocked);
    sh_area_free(&walk->in_walls);
    sh_area_free(&walk->on_hazards);
    for (size_t i = 0; i < walk->starts.count; i++)
        sh_area_free(&walk->starts.items[i].places);
    free(walk->starts.items);
    sh_area_free(&walk->on_starts);
    free(walk->cramped.items);
    sh_area_free(&walk->reached);
    sh_regions_clear(&walk->regions);
}

static SpritehitStatus take_walk(Walk *walk, const RuleCheck *check,
                                 const SpritehitSprite *bounds) {
    SpritehitStatus status = sh_places_inside(&walk->in_bounds, &walk->body, bounds);
    if (!status)
        status = find_blocked(walk, check);
    if (!status)
        status = sh_area_without(&walk->regions.area, &walk->in_bounds, &walk->blocked);
    if (!status)
        status = sh_regions_find(&walk->regions, false);
    if (!status)
        status = walk_find_starts(walk, check);
    if (!status)
        walk->is_reached = regions_with_a_start(check, walk, &walk->regions);
    if (!status && check->rule->jump.height)
        status = leaps_take(&walk->leaps, walk, check, sh_area_bounds(&walk->in_bounds));
    return status;
}

static void **slot_of(const RuleCheck *check, const Walk *walk, const SpritehitSprite *bounds) {
    Bytes key = {0};
    append_names(&key, check->rule->b);
    append_names(&key, check->rule->from);
    append_names(&key, check->rule->platforms);
    append_names(&key, check->rule->hazards);
    const Jump *jump = &check->rule->jump;
    bytes_append(&key, (double[]){jump->height, jump->distance}, 2 * sizeof(double));
    for (size_t i = 0; i < check->rule->climbs.count; i++) {
        append_names(&key, check->rule->climbs.items[i].a);
        bytes_append(&key, &check->rule->climbs.items[i].within, sizeof(double));
    }
    bytes_append(&key, (SpritehitRect[]){walk->range, bounds->box}, 2 * sizeof(SpritehitRect));
    bytes_append(&key, walk->body.stripes, walk->body.stripe_count * sizeof(ShStripe));
    bytes_append(&key, walk->body.spans, walk->body.span_count * sizeof(ShSpan));
    void **slot = table_slot(&check->stage->walks, key.items, key.count);
    free(key.items);
    return slot;
}

static void fail_without_body(const RuleCheck *check) {
    Error error;
    error_set(&error, "%.400s: the body %.400s covers no pixel, so it cannot walk",
              check->rule->where, check->rule->as->label);
    rule_check_add_error(check, &error);
}

Walk *walk_for(RuleCheck *check, bool beyond_bounds) {
    Stage *stage = check->stage;
    Walk *walk = ARENA_NEW(&stage->arena, Walk, 1);
    stage_add_guest(stage, &walk->guest, free_walk);
    SpritehitStatus status = draw_body(stage->run, check->rule->as, &walk->body);
    if (status)
        walk_fail(check, status);
    else if (!walk->body.span_count)
        fail_without_body(check);
    if (status || !walk->body.span_count)
        return NULL;
    walk->body_box = sh_area_bounds(&walk->body);
    SpritehitSprite bounds = bounds_of(check, walk->body_box);
    ShExtent matters = sh_world_extent(&bounds);
    if (beyond_bounds && !check->rule->standard)
        matters = sh_extent_join(
            matters, sh_extent_join(check->a->finite_extent, check->from->finite_extent));
    walk->range = sh_rect_grow(
        sh_swept_rect(sh_reached_pixels(matters), sh_mirrored_rect(walk->body_box)), 2);
    void **known = slot_of(check, walk, &bounds);
    if (*known)
        return *known;
    status = take_walk(walk, check, &bounds);
    if (status)
        walk_fail(check, status);
    else
        *known = walk;
    return *known;
}
