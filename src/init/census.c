/* Sorts the things of a game into kinds, by each label that they have. */
#include "base/names.h"
#include "init/study.h"
#include "stage/roles.h"

/* The = of a property or a value must stay one, and any other sign is a part of the name. */
static const char *term_for(const Label *label, Arena *arena) {
    static const char *const PREFIXES[LABEL_ALIAS + 1] = {[LABEL_LAYER] = "layer:",
                                                          [LABEL_CLASS] = "class:",
                                                          [LABEL_NAME] = "name:",
                                                          [LABEL_TILE] = "tile:"};
    if (label->kind != LABEL_PROPERTY && label->kind != LABEL_VALUE)
        return arena_format(arena, "%s%s", PREFIXES[label->kind] ? PREFIXES[label->kind] : "",
                            selector_escape(arena, label->text));
    const char *equals = strchr(label->text, '=');
    return arena_format(
        arena, "%s=%s",
        selector_escape(arena, arena_text(arena, label->text, (size_t)(equals - label->text))),
        selector_escape(arena, equals + 1));
}

static Kind *kind_for(Study *study, const Label *label, Member member) {
    Kind *kind =
        (Kind *)tallies_add(&study->census, label->kind, label->text, member_lead(member)->layer);
    if (kind->selector)
        return kind;
    kind->selector = term_for(label, &study->arena);
    kind->is_in_a_tree = member.level->scene->root;
    LIST_ADD(&study->kinds, kind);
    return kind;
}

static void add_member(Kind *kind, Member member) {
    const Thing *thing = member_thing(member);
    const Member *last = kind->members.count ? &kind->members.items[kind->members.count - 1] : NULL;
    if (last && last->level == member.level && last->thing == member.thing)
        return;
    if (!last || last->level != member.level) {
        kind->levels++;
        LIST_ADD(&member.level->kinds, kind);
    }
    bool is_drawn = false;
    bool is_shaped = false;
    for (uint32_t i = thing->lead; i < thing->end; i++) {
        const SceneEntry *part = &member.level->scene->entries.items[i];
        is_drawn |= part->aspects == ART;
        is_shaped |= part->aspects == 1 << ASPECT_SHAPE;
    }
    uint32_t count = member_uses(member);
    kind->tally.count += count;
    kind->drawn += is_drawn ? count : 0;
    kind->shaped += is_shaped ? count : 0;
    kind->moving += thing->moves;
    LIST_ADD(&kind->members, member);
}

static bool is_a_node(Member member) {
    return member.level->scene->root && member_thing(member)->has_no_rectangle;
}

/* An IntGrid value is known by its layer too, as LAYER=NAME, or as LAYER=NUMBER if it has
 * no name. */
static bool names_a_kind(Member member, const Label *label) {
    const Scene *scene = member.level->scene;

    const char *equals = strchr(label->text, '=');
    if (label->kind == LABEL_PROPERTY)
        return !is_a_node(member) && !strcmp(equals, "=true");
    if (label->kind == LABEL_VALUE) {
        const Label *above = label->parent ? scene_label_at(scene, label->parent) : NULL;
        return equals && !(above && above->kind == LABEL_VALUE && strchr(above->text, '='));
    }
    if (label->kind == LABEL_TILE)
        return !member_lead(member)->layer;
    if (is_a_node(member))
        return label->kind == LABEL_INSTANCE || label->kind == LABEL_CLASS ||
               label->kind == LABEL_NAME;
    return label->kind != LABEL_ID && label->kind < LABEL_ALIAS;
}

/* A node's names are its own, but an object also goes by the layers that it lies in. */
static uint32_t end_of_labels(Member member) {
    return is_a_node(member) ? member_thing(member)->inherited : 0;
}

static void count_thing(Study *study, Member member) {
    const Scene *scene = member.level->scene;
    const Thing *thing = member_thing(member);
    FOR_EACH_LABEL (label, scene, member_lead(member)->labels, end_of_labels(member)) {
        if (!names_a_kind(member, label))
            continue;
        add_member(kind_for(study, label, member), member);
        /* Above a tile layer of nodes there are only folders. */
        if (scene->root && !thing->has_no_rectangle &&
            (label->kind == LABEL_NAME || label->kind == LABEL_LAYER))
            break;
    }
}

/* How well a kind says what its things are, from the worst on. */
typedef enum Rank { NOT_AT_ALL, BY_LAYER, BY_GROUP, BY_TILE, BY_WORD, BY_PREFAB } Rank;

/* Games put what a thing is into its class or its name, and something of its own into the other. */
static Rank rank_of(const Kind *kind) {
    switch (kind->tally.label) {
    case LABEL_INSTANCE:
        return BY_PREFAB;
    case LABEL_CLASS:
        return BY_WORD;
    case LABEL_NAME:
        return kind->tally.count > 1 ? BY_WORD : NOT_AT_ALL;
    case LABEL_TILE:
        return BY_TILE;
    case LABEL_GROUP:
        return BY_GROUP;
    default:
        return kind->tally.label == LABEL_LAYER ? BY_LAYER : NOT_AT_ALL;
    }
}

/* An object's class is the game's own word, but most nodes have one of the engine's few classes. */
static bool says_more(const Kind *kind, const Kind *other) {
    if (rank_of(kind) != BY_WORD || rank_of(other) != BY_WORD)
        return rank_of(kind) > rank_of(other);
    if (!kind->is_in_a_tree)
        return kind->tally.count > other->tally.count;
    return kind->tally.count >= FEWEST_OF_A_KIND &&
           (kind->tally.count < other->tally.count || other->tally.count < FEWEST_OF_A_KIND);
}

static void name_thing(Study *study, Member member) {
    const Scene *scene = member.level->scene;
    Kind *best = NULL;
    bool has_a_class = false;
    FOR_EACH_LABEL (label, scene, member_lead(member)->labels, end_of_labels(member)) {
        /* The further classes of an object are those of its ancestors, or of its layer. */
        if (label->kind == LABEL_CLASS && has_a_class && !is_a_node(member))
            continue;
        has_a_class |= label->kind == LABEL_CLASS;
        Kind *kind = names_a_kind(member, label) ? kind_for(study, label, member) : NULL;
        if (kind && rank_of(kind) && (!best || says_more(kind, best)))
            best = kind;
    }
    member_facts(member)->kind = best;
    if (best)
        best->best_of += thing_is_placed(scene, member.thing);
}

static void visit_things(Study *study, StudiedLevel *level, bool names_them) {
    const Scene *scene = level->scene;
    for (uint32_t number = 1; number <= scene->things.count; number++) {
        const SceneEntry *lead = scene_lead(scene, number);
        if (number == scene->root || number == scene->bounds ||
            scene_thing(scene, number)->is_elsewhere || scene_thing(scene, number)->is_backdrop ||
            lead->is_empty_layer)
            continue;
        if (!names_them)
            count_thing(study, (Member){level, number});
        else if (!lead->layer)
            name_thing(study, (Member){level, number});
    }
}

static void tell_cells_from_objects(Study *study, Kind *kind) {
    const Kind *twin = (Kind *)tallies_find(&study->census, kind->tally.label, kind->tally.word,
                                            !kind->tally.is_cells);
    const Kind *objects = kind->tally.is_cells ? twin : kind;
    if (twin && !objects->drawn)
        kind->selector = arena_format(&study->arena, "%s & %stile:*", kind->selector,
                                      kind->tally.is_cells ? "" : "!");
}

static int most_common_first(const void *first, const void *second) {
    const Kind *a = *(Kind *const *)first;
    const Kind *b = *(Kind *const *)second;
    int order = ORDER(b->tally.count, a->tally.count);
    return order ? order : ORDER(a->tally.order, b->tally.order);
}

void study_take_census(Study *study) {
    study->census.item_size = sizeof(Kind);
    for (int pass = 0; pass < 2; pass++)
        for (size_t i = 0; i < study->levels.count; i++)
            visit_things(study, study->levels.items[i], pass);
    FOR_EACH_KIND (kind, study)
        tell_cells_from_objects(study, kind);
    LIST_SORT(&study->kinds, most_common_first);
}

const char *kind_name(const Kind *kind, Arena *arena) {
    const char *word = kind->tally.word;
    if (kind->tally.label == LABEL_TILE)
        return "";
    if (kind->tally.label == LABEL_PROPERTY)
        return arena_text(arena, word, strcspn(word, "="));
    return kind->tally.label == LABEL_VALUE ? strchr(word, '=') + 1 : word;
}

bool kind_has_values(const Kind *layer) {
    size_t length = strlen(layer->tally.word);
    const StudiedLevel *level = layer->members.items[0].level;
    for (size_t i = 0; layer->tally.label == LABEL_LAYER && i < level->kinds.count; i++) {
        const Tally *other = &level->kinds.items[i]->tally;
        if (other->label == LABEL_VALUE && !strncmp(other->word, layer->tally.word, length) &&
            other->word[length] == '=')
            return true;
    }
    return false;
}
