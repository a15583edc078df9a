/* Sorts the things of a game into kinds, by each label that they have. */
#include "base/names.h"
#include "init/game.h"

#include <ctype.h>

static const char *const PREFIXES[LABEL_ALIAS + 1] = {
    [LABEL_LAYER] = "layer:", [LABEL_CLASS] = "class:", [LABEL_NAME] = "name:"};

static Kind *kind_for(Game *game, const Label *label, Member member) {
    Kind *kind =
        (Kind *)tallies_add(&game->census, label->kind, label->text, member_lead(member)->layer);
    if (kind->term)
        return kind;
    const char *prefix = PREFIXES[label->kind] ? PREFIXES[label->kind] : "";
    kind->selector = kind->term =
        arena_format(&game->arena, "%s%s", prefix, as_a_glob(&game->arena, label->text));
    kind->is_in_a_tree = member.level->scene->root;
    LIST_ADD(&game->kinds, kind);
    return kind;
}

static void add_member(Kind *kind, Member member) {
    const Scene *scene = member.level->scene;
    const Thing *thing = scene_thing(scene, member.thing);
    const Member *last = kind->members.count ? &kind->members.items[kind->members.count - 1] : NULL;
    if (last && last->level == member.level && last->thing == member.thing)
        return;
    bool is_drawn = false;
    bool is_shaped = false;
    for (uint32_t i = thing->lead; i < thing->end; i++) {
        const SceneEntry *part = &scene->entries.items[i];
        is_drawn |= part->aspects == ART;
        is_shaped |= part->aspects == 1 << ASPECT_SHAPE;
    }
    uint32_t count = scene_uses_of(scene, thing->lead);
    kind->tally.count += count;
    kind->drawn += is_drawn ? count : 0;
    kind->shaped += is_shaped ? count : 0;
    LIST_ADD(&kind->members, member);
}

/* An IntGrid value is known by its layer too, as LAYER=NAME, or as LAYER=NUMBER if it has no name.
 */
static bool names_a_kind(const Scene *scene, const Label *label, bool is_in_a_tree) {
    const char *equals = strchr(label->text, '=');
    if (label->kind == LABEL_PROPERTY)
        return !is_in_a_tree && !strcmp(equals, "=true");
    if (label->kind == LABEL_VALUE) {
        const Label *above = label->parent ? scene_label_at(scene, label->parent) : NULL;
        return equals && !(above && above->kind == LABEL_VALUE && strchr(above->text, '='));
    }
    if (is_in_a_tree)
        return label->kind == LABEL_INSTANCE || label->kind == LABEL_CLASS ||
               label->kind == LABEL_NAME;
    return label->kind != LABEL_ID && label->kind != LABEL_TILE && label->kind < LABEL_ALIAS;
}

/* A node's names are its own, but an object also goes by the layers that it lies in. */
static uint32_t end_of_labels(const Thing *thing) {
    return thing->has_no_rectangle ? thing->inherited : 0;
}

static void count_thing(Game *game, Member member) {
    const Scene *scene = member.level->scene;
    const Thing *thing = scene_thing(scene, member.thing);
    FOR_EACH_LABEL (label, scene, member_lead(member)->labels, end_of_labels(thing)) {
        if (!names_a_kind(scene, label, thing->has_no_rectangle))
            continue;
        add_member(kind_for(game, label, member), member);
        /* Above a tile layer of nodes there are only folders. */
        if (scene->root && !thing->has_no_rectangle &&
            (label->kind == LABEL_NAME || label->kind == LABEL_LAYER))
            break;
    }
}

/* Games put what a thing is into its class or its name, and something of its own into the other. */
static int rank_of(const Kind *kind) {
    if (kind->tally.label == LABEL_INSTANCE)
        return 4;
    if (kind->is_in_a_tree)
        return kind->tally.label == LABEL_NAME;
    if (kind->tally.label == LABEL_CLASS ||
        (kind->tally.label == LABEL_NAME && kind->tally.count > 1))
        return 3;
    return kind->tally.label == LABEL_GROUP ? 2 : kind->tally.label == LABEL_LAYER;
}

static void name_thing(Game *game, Member member) {
    const Scene *scene = member.level->scene;
    const Thing *thing = scene_thing(scene, member.thing);
    Kind *best = NULL;
    FOR_EACH_LABEL (label, scene, member_lead(member)->labels, end_of_labels(thing)) {
        if (!names_a_kind(scene, label, thing->has_no_rectangle))
            continue;
        Kind *kind = kind_for(game, label, member);
        int order = best ? ORDER(rank_of(kind), rank_of(best)) : 1;
        if (rank_of(kind) &&
            (order > 0 || (!order && rank_of(kind) == 3 && kind->tally.count > best->tally.count)))
            best = kind;
    }
    if (best)
        best->best_of++;
}

static void visit_things(Game *game, GameLevel *level, bool names_them) {
    const Scene *scene = level->scene;
    for (uint32_t number = 1; !scene->is_part && number <= scene->things.count; number++) {
        const Thing *thing = scene_thing(scene, number);
        const SceneEntry *lead = scene_lead(scene, number);
        if (number == scene->root || number == scene->bounds || thing->is_elsewhere ||
            lead->is_empty_layer)
            continue;
        level->has_objects |= !lead->layer;
        bool is_outermost = !thing->holder || thing->holder == scene->root;
        if (!names_them)
            count_thing(game, (Member){level, number});
        else if (!lead->layer && is_outermost)
            name_thing(game, (Member){level, number});
    }
}

static void tell_cells_from_objects(Game *game, Kind *kind) {
    const Kind *twin = (Kind *)tallies_find(&game->census, kind->tally.label, kind->tally.word,
                                            !kind->tally.is_cells);
    const Kind *objects = kind->tally.is_cells ? twin : kind;
    if (twin && !objects->drawn)
        kind->selector = arena_format(&game->arena, "%s & %stile:*", kind->term,
                                      kind->tally.is_cells ? "" : "!");
}

static int most_common_first(const void *first, const void *second) {
    const Kind *a = *(Kind *const *)first;
    const Kind *b = *(Kind *const *)second;
    int order = ORDER(b->tally.count, a->tally.count);
    if (!order)
        order = natural_compare(a->selector, b->selector);
    return order ? order : ORDER(a->tally.is_cells, b->tally.is_cells);
}

void game_take_census(Game *game) {
    game->census.item_size = sizeof(Kind);
    for (int pass = 0; pass < 2; pass++)
        for (size_t i = 0; i < game->levels.count; i++)
            visit_things(game, game->levels.items[i], pass);
    for (size_t i = 0; i < game->kinds.count; i++)
        tell_cells_from_objects(game, game->kinds.items[i]);
    LIST_SORT(&game->kinds, most_common_first);
}
