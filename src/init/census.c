/* Sorts the things of a game into kinds, by each label that they have. */
#include "base/names.h"
#include "init/game.h"

#include <ctype.h>

typedef struct Census {
    Game *game;
    Table by_key;
    Bytes key;
} Census;

static const char *const PREFIXES[LABEL_ALIAS + 1] = {
    [LABEL_LAYER] = "layer:", [LABEL_CLASS] = "class:", [LABEL_NAME] = "name:"};

static void **slot_of(Census *census, LabelKind label, const char *word, bool is_cells) {
    Bytes *key = &census->key;
    key->count = 0;
    bytes_append(key, (char[]){(char)label, (char)is_cells}, 2);
    bytes_append(key, word, strlen(word));
    for (size_t i = 2; i < key->count; i++)
        key->items[i] = (char)tolower((unsigned char)key->items[i]);
    return table_slot(&census->by_key, key->items, key->count);
}

static Kind *kind_for(Census *census, const Label *label, Member member) {
    bool is_cells = member_lead(member)->layer;
    void **slot = slot_of(census, label->kind, label->text, is_cells);
    if (*slot)
        return *slot;
    Arena *arena = &census->game->arena;
    const char *prefix = PREFIXES[label->kind] ? PREFIXES[label->kind] : "";
    const char *term = arena_format(arena, "%s%s", prefix, as_a_glob(arena, label->text));
    Kind kind = {label->text, term,     term,
                 label->kind, is_cells, .is_node = member.level->scene->root};
    LIST_ADD(&census->game->kinds, *slot = arena_copy(arena, &kind, sizeof kind));
    return *slot;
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
    kind->count += count;
    kind->drawn += is_drawn ? count : 0;
    kind->shaped += is_shaped ? count : 0;
    LIST_ADD(&kind->members, member);
}

/* An IntGrid value is known by its layer too, as LAYER=NAME, or as LAYER=NUMBER if it has no name.
 */
static bool names_a_kind(const Scene *scene, const Label *label, bool is_node) {
    const char *equals = strchr(label->text, '=');
    if (label->kind == LABEL_PROPERTY)
        return !is_node && !strcmp(equals, "=true");
    if (label->kind == LABEL_VALUE) {
        const Label *above = label->parent ? scene_label_at(scene, label->parent) : NULL;
        return equals && !(above && above->kind == LABEL_VALUE && strchr(above->text, '='));
    }
    if (is_node)
        return label->kind == LABEL_INSTANCE || label->kind == LABEL_CLASS ||
               label->kind == LABEL_NAME;
    return label->kind != LABEL_ID && label->kind != LABEL_TILE && label->kind != LABEL_ALIAS;
}

/* A node's names are its own, but an object also goes by the layers that it lies in. */
static uint32_t end_of_labels(const Thing *thing) {
    return thing->is_node ? thing->inherited : 0;
}

static void count_thing(Census *census, Member member) {
    const Scene *scene = member.level->scene;
    const Thing *thing = scene_thing(scene, member.thing);
    for (uint32_t chain = member_lead(member)->labels; chain && chain != end_of_labels(thing);
         chain = scene_label_at(scene, chain)->parent) {
        const Label *label = scene_label_at(scene, chain);
        if (!names_a_kind(scene, label, thing->is_node))
            continue;
        add_member(kind_for(census, label, member), member);
        /* Above a tile layer of nodes there are only folders. */
        if (scene->root && !thing->is_node &&
            (label->kind == LABEL_NAME || label->kind == LABEL_LAYER))
            break;
    }
}

/* Games put what a thing is into its class or its name, and something of its own into the other. */
static int rank_of(const Kind *kind) {
    if (kind->label == LABEL_INSTANCE)
        return 4;
    if (kind->is_node)
        return kind->label == LABEL_NAME;
    if (kind->label == LABEL_CLASS || (kind->label == LABEL_NAME && kind->count > 1))
        return 3;
    return kind->label == LABEL_GROUP ? 2 : kind->label == LABEL_LAYER;
}

static void name_thing(Census *census, Member member) {
    const Scene *scene = member.level->scene;
    const Thing *thing = scene_thing(scene, member.thing);
    Kind *best = NULL;
    for (uint32_t chain = member_lead(member)->labels; chain && chain != end_of_labels(thing);
         chain = scene_label_at(scene, chain)->parent) {
        const Label *label = scene_label_at(scene, chain);
        if (!names_a_kind(scene, label, thing->is_node))
            continue;
        Kind *kind = kind_for(census, label, member);
        int order = best ? ORDER(rank_of(kind), rank_of(best)) : 1;
        if (rank_of(kind) &&
            (order > 0 || (!order && rank_of(kind) == 3 && kind->count > best->count)))
            best = kind;
    }
    if (best)
        best->best_of++;
}

static void visit_things(Census *census, GameLevel *level, bool names_them) {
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
            count_thing(census, (Member){level, number});
        else if (!lead->layer && is_outermost)
            name_thing(census, (Member){level, number});
    }
}

static void tell_cells_from_objects(Census *census, Kind *kind) {
    const Kind *twin = *slot_of(census, kind->label, kind->word, !kind->is_cells);
    const Kind *objects = kind->is_cells ? twin : kind;
    if (twin && !objects->drawn)
        kind->selector = arena_format(&census->game->arena, "%s & %stile:*", kind->term,
                                      kind->is_cells ? "" : "!");
}

static int most_common_first(const void *first, const void *second) {
    const Kind *a = *(Kind *const *)first;
    const Kind *b = *(Kind *const *)second;
    int order = ORDER(b->count, a->count);
    if (!order)
        order = natural_compare(a->selector, b->selector);
    return order ? order : ORDER(a->is_cells, b->is_cells);
}

void game_take_census(Game *game) {
    Census census = {.game = game};
    for (int pass = 0; pass < 2; pass++)
        for (size_t i = 0; i < game->levels.count; i++)
            visit_things(&census, game->levels.items[i], pass);
    for (size_t i = 0; i < game->kinds.count; i++)
        tell_cells_from_objects(&census, game->kinds.items[i]);
    LIST_SORT(&game->kinds, most_common_first);
    table_free(&census.by_key, NULL);
    free(census.key.items);
}
