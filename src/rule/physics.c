/* For the check `physics`: the player's layers meet the walls of `b`, and no thing of `a` has lost
 * its own. */
#include "rule/body.h"
#include "rule/kinds.h"
#include "stage/roles.h"

typedef struct Player {
    Physics physics;
    Subject subject; /* all zero if it is not saved in the level */
} Player;

/* The level's own player comes first, since the level may override its prefab. */
static bool find_player(const RuleCheck *check, Player *player) {
    const Scene *scene = check->stage->scene;
    const Selection *starts = stage_select_role(check->stage, ROLE_STARTS);
    for (size_t i = 0; i < starts->loose.count; i++) {
        FrameRef part = {loose_id(starts->loose.items[i]), 0};
        const Thing *thing = scene_thing(scene, scene_entry_of(scene, part.sprite)->thing);
        if (thing->has_physics && thing->moves) {
            *player = (Player){thing->physics, subject_of(check, starts, part)};
            return true;
        }
    }
    const StandIn *body = check->stage->run->world->game->body;
    *player = (Player){.physics = body ? body->physics : (Physics){0}};
    return body && body->has_physics;
}

static void report(const RuleCheck *check, Subject subject, const char *why, const char *words) {
    FaultRecord fault = {
        {.kind = subject.thing ? &FAULT_RECORD : &LEVEL_RECORD}, .words = words, .why = why};
    rule_check_add_fault(check, fault, subject, (Subject){0});
}

/* For each thing, the layers that its walls are on. A wall that physics does not know is on all. */
static uint32_t *layers_of_walls(const RuleCheck *check, uint32_t *of_all) {
    const Scene *scene = check->stage->scene;
    uint32_t *layers = must_allocate_zeros(scene->things.count + 1, sizeof *layers);
    const Indices *walls = &check->b->set.entries;
    for (size_t i = 0; i < walls->count; i++) {
        const SceneEntry *wall = &scene->entries.items[walls->items[i]];
        layers[wall->thing] |=
            wall->aspects == 1 << ASPECT_SHAPE ? wall->physics_layers : UINT32_MAX;
        *of_all |= layers[wall->thing];
    }
    return layers;
}

static void check_walls(const RuleCheck *check, const Player *player) {
    const Scene *scene = check->stage->scene;
    uint32_t of_all = 0;
    uint32_t *layers = layers_of_walls(check, &of_all);
    bool meets_any = of_all & player->physics.mask;
    if (check->b->set.entries.count && !meets_any)
        report(
            check, player->subject, "mask",
            player->subject.thing
                ? "passes through every wall, as its collision mask has none of their layers"
                : "the player passes through every wall, as its collision mask has none of their layers");
    SpriteId id;
    for (SelectionCursor cursor = {0}; meets_any && selection_next(check->b, scene, &cursor, &id);)
        if (!(layers[scene_entry_of(scene, id)->thing] & player->physics.mask))
            report(check, subject_of(check, check->b, (FrameRef){id, 0}), "layer",
                   "does not stop the player, as it is on no layer of the player's collision mask");
    free(layers);
}

static bool has_lost(uint32_t as_made, uint32_t now, uint32_t of_the_player) {
    return as_made & of_the_player && !(now & of_the_player);
}

static void check_instance(Body *body) {
    const RuleCheck *check = body->search.check;
    const Scene *scene = check->stage->scene;
    const Player *player = check->state;
    Subject subject = body_subject(body);
    uint32_t end = scene_thing(scene, subject.thing)->end;
    for (uint32_t number = subject.thing; number <= check->stage->index.scene->things.count &&
                                          scene_thing(scene, number)->lead < end;
         number++) {
        const Thing *thing = scene_thing(scene, number);
        if (!thing->has_physics || subject.thing == player->subject.thing)
            continue;
        if (has_lost(thing->physics_of_prefab.mask, thing->physics.mask, player->physics.layers))
            report(
                check, subject, "lost mask",
                "cannot see the player, as its collision mask lacks the layer that it has in its own scene");
        else if (has_lost(thing->physics_of_prefab.layers, thing->physics.layers,
                          player->physics.mask))
            report(
                check, subject, "lost layer",
                "does not stop the player, as it has left the physics layer that it has in its own scene");
    }
}

void check_physics(RuleCheck *check) {
    Player player;
    check->compared = check->stage->scene->physics_terms && find_player(check, &player);
    if (!check->compared)
        return;
    check_walls(check, &player);
    check->state = &player;
    each_thing(check, check->question, check_instance);
    check->state = NULL;
}
