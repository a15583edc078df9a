/* What a project's run did not check. */
#include "game/checks.h"
#include "game/gate.h"
#include "stage/roles.h"

static const char *title_of(const Scene *scene, Arena *arena) {
    return scene->name ? arena_format(arena, "%s (%s)", scene->file, scene->name) : scene->file;
}

void account_for_exclusions(const LevelSet *set, Omissions *omissions) {
    for (size_t i = 0; i < set->excluded.count; i++)
        if (!set->excluded.items[i].by_chance &&
            level_set_has_chosen(set, set->excluded.items[i].path))
            LIST_ADD(&omissions->lists[OMITS_EXCLUDED], set->excluded.items[i].path);
    for (const LevelSlot *slot = set->slots; set->keeps && slot < set->slots + set->files.count;
         slot++)
        for (size_t i = 0; !slot->failure && i < slot->level.scenes.count; i++)
            if (!level_set_includes(set, slot, i))
                LIST_ADD(&omissions->lists[OMITS_EXCLUDED], slot->level.scenes.items[i]->file);
}

static void account_for_files(const Gate *gate, Omissions *omissions, Arena *arena) {
    const Scene *scene;
    for (SceneCursor cursor = {0}; (scene = level_set_next(gate->set, &cursor));) {
        const Place *place = world_place(&gate->world, scene);
        if (!level_set_has_chosen(gate->set, scene->file) &&
            !level_set_has_chosen(gate->set, gate->set->slots[cursor.file].level.file))
            continue;
        if (place->has_an_unchecked_door)
            LIST_ADD(&omissions->lists[OMITS_DOORS], title_of(scene, arena));
        if (place->standing != IS_A_LEVEL)
            LIST_ADD(&omissions->lists[place->standing == IS_A_PART ? OMITS_PARTS : OMITS_NO_LEVEL],
                     title_of(scene, arena));
        else if (!check_lacks(&gate->game, CHECK_UNREACHABLE) && !place_has_a_way_in(place))
            LIST_ADD(&omissions->lists[OMITS_STARTLESS], title_of(scene, arena));
    }
}

static void account_for_check(const Game *game, CheckId id, Omissions *omissions, Arena *arena) {
    const CheckSettings *check = &game->checks[id];
    const char *name = CHECKS[id].name;
    if (check->is_off)
        LIST_ADD(&omissions->lists[OMITS_OFF], name);
    else if (check_lacks(game, id))
        LIST_ADD(&omissions->lists[OMITS_LACKING],
                 arena_format(arena, "%s (needs %s)", name, check_lacks(game, id)));
    for (size_t i = 0; i < check->except.count; i++)
        LIST_ADD(&omissions->lists[OMITS_EXCEPTED],
                 arena_format(arena, "%s from %s", check->except.items[i], name));
    for (size_t i = 0; i < check->except_levels.count; i++)
        LIST_ADD(
            &omissions->lists[OMITS_EXCEPTED],
            arena_format(arena, "the levels %s from %s", check->except_levels.items[i].glob, name));
}

void gate_account(const Gate *gate, Omissions *omissions, Arena *arena) {
    const Game *game = &gate->game;
    omissions->gravity = !check_lacks(game, CHECK_UNREACHABLE) && !game->jump.height;
    account_for_files(gate, omissions, arena);
    for (size_t i = 0; i < game->roles[ROLE_SCENERY].count; i++)
        LIST_ADD(&omissions->lists[OMITS_SCENERY], game->roles[ROLE_SCENERY].items[i]);
    for (CheckId id = 0; id < CHECK_COUNT; id++)
        account_for_check(game, id, omissions, arena);
}

static bool is_named_in_any_part(const Named *named, const Scene *scene, const Thing *thing) {
    for (uint32_t entry = thing->lead; entry < thing->end; entry++)
        if (named_holds_entry(named, scene, entry))
            return true;
    return false;
}

uint64_t count_things_without_a_rule(Stage *stage, const Rules *rules) {
    const Scene *scene = stage->index.scene;
    Strings all = {0};
    for (const Rule *rule = rules->items; rule < rules->items + rules->count; rule++) {
        const Names sides[] = {rule->a,         rule->b,       rule->from,
                               rule->platforms, rule->hazards, rule->climbs.all};
        for (size_t side = 0; side < COUNT_OF(sides); side++)
            for (size_t i = 0; i < sides[side].count; i++)
                LIST_ADD(&all, sides[side].items[i]);
    }
    const Named *named = stage_name(stage, (Names){all.items, all.count});
    free(all.items);
    uint64_t count = 0;
    for (uint32_t number = 1; !scene->is_part && number <= scene->things.count; number++)
        count += thing_is_placed(scene, number) &&
                 !is_named_in_any_part(named, scene, scene_thing(scene, number));
    return count;
}
