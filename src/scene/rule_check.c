#include "scene/search.h"

static bool verify_shapes(const Selection *side, const Selection *others, LoadedScene *world,
                          Error *error) {
    SpriteId id;
    for (SelectionCursor cursor = {0}; selection_next(side, world->scene, &cursor, &id);) {
        if (world_entry(world, id)->is_shape ||
            others->count <= selection_has(others, world->scene, id))
            continue;
        error_set(error, "%s: %s", scene_sprite_name(world->scene, id, true, &world->names[0][0]),
                  spritehit_status_message(SPRITEHIT_NOT_A_SHAPE));
        return world_fail_at(world, scene_entry_of(world->scene, id)->line, error);
    }
    return true;
}

/* Holds every thing of `others` that has several frames to the first such one of `side`. */
static bool verify_lockstep(const Selection *side, const Selection *others,
                            const LoadedScene *world, Error *error) {
    size_t at = 0;
    while (at < side->things.count && !world_is_plural(world, thing_id(side->things.items[at])))
        at++;
    for (size_t i = 0; at < side->things.count && i < others->things.count; i++) {
        uint32_t one = side->things.items[at];
        uint32_t other = others->things.items[i];
        if (world_is_plural(world, thing_id(other)) &&
            world->entries[one].frame_count != world->entries[other].frame_count) {
            const SceneEntry *entries = world->scene->entries.items;
            error_set(error,
                      "--lockstep needs equal counts, but %.400s has %u frames and %.400s %u",
                      entries[one].name, world->entries[one].frame_count, entries[other].name,
                      world->entries[other].frame_count);
            return world_fail_at(world, entries[one].line, error);
        }
    }
    return true;
}

bool rule_check_verify(const RuleCheck *check, LoadedScene *world, Error *error) {
    const Question *question = check->question;
    bool by_shape =
        question->query.method == SPRITEHIT_BY_SHAPE && question->expect != EXPECT_INSIDE;
    Selection *const sides[2] = {check->a, check->b};
    if (!selection_prepare(check->a, world, error) || !selection_prepare(check->b, world, error))
        return false;
    for (int i = 0; i < 2; i++)
        if ((by_shape && !verify_shapes(sides[i], sides[!i], world, error)) ||
            (world->run->cache.settings.lockstep &&
             !verify_lockstep(sides[i], sides[!i], world, error)))
            return false;
    return true;
}

static bool note_another(void *context, uint32_t index) {
    Search *search = context;
    search->has_pair = thing_id(search->check->b->things.items[index]) != search->a.sprite;
    return !search->has_pair;
}

static void look_for_a_pair(Search *search) {
    Selection *b = search->check->b;
    const LoadedScene *world = search->world;
    SpritehitMover envelope;
    world_place_envelope(world, search->a.sprite, &envelope);
    if (world->steps < 0 || b->layers.count)
        search->has_pair = b->count > selection_has(b, world->scene, search->a.sprite) &&
                           envelope.motion.start <= sh_max(world->steps, 0);
    else
        selection_search_things(b, search->world, &envelope, INFINITY, note_another, search);
}

/* Of many cells, only those near a thing can collide with one. */
static bool starts_from_b(const RuleCheck *check, const Settings *settings) {
    Expect expect = check->question->expect;
    return (expect == EXPECT_CLEAR || expect == EXPECT_ANY) && !settings->all &&
           check->a->layers.count && !check->b->layers.count && check->b->count < check->a->count;
}

static void check_those_near_b(Search *search) {
    const RuleCheck *check = search->check;
    SpriteIds near = {0};
    for (size_t i = 0; i < check->b->things.count; i++) {
        SpritehitMover envelope;
        world_place_envelope(search->world, thing_id(check->b->things.items[i]), &envelope);
        selection_gather(check->a, search->world, &envelope, check->question->query.clearance,
                         &near);
    }
    sprite_ids_sort(&near);
    search->has_pair = check->b->count;
    for (size_t i = 0; i < near.count && search_goes_on(search); i++) {
        search->a.sprite = near.items[i];
        find_collisions(search);
    }
    free(near.items);
}

RuleProgress rule_check_run(const RuleCheck *check, Findings *findings) {
    Search search = {.check = check, .world = findings->world, .findings = findings};
    Expect expect = check->question->expect;
    if (starts_from_b(check, &search.world->run->settings)) {
        check_those_near_b(&search);
    } else {
        for (SelectionCursor cursor = {0};
             selection_next(check->a, search.world->scene, &cursor, &search.a.sprite);) {
            if (!search.has_pair)
                look_for_a_pair(&search);
            if (search_goes_on(&search))
                (expect == EXPECT_HIT || expect == EXPECT_INSIDE ? find_misses
                                                                 : find_collisions)(&search);
            else if (search.has_pair)
                break;
        }
    }
    free(search.near.items);
    return (RuleProgress){search.has_pair, !search.cut_short && !search.skipped_some};
}
