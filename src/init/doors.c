/* Guesses which things are doors, and which of their properties say where they lead. */
#include "base/number.h"
#include "init/guesses.h"
#include "init/vocabulary.h"

#include <strings.h>

/* One property, over all the things of a kind. */
typedef struct DoorProperty {
    const char *name;
    uint64_t count, numbers,
        levels; /* of its values, and of those that are a number or name a level */
} DoorProperty;

typedef LIST(DoorProperty) DoorProperties;

static DoorProperty *key_named(DoorProperties *keys, Arena *arena, const char *name,
                               size_t length) {
    for (size_t i = 0; i < keys->count; i++)
        if (!strncasecmp(keys->items[i].name, name, length) && !keys->items[i].name[length])
            return &keys->items[i];
    LIST_ADD(keys, (DoorProperty){.name = arena_text(arena, name, length)});
    return &keys->items[keys->count - 1];
}

/* Keys that are numbered, as lines of a script are, could be thousands, and none is a destination.
 */
enum { MOST_KEYS = 64 };

static void count_keys(Game *game, Member member, DoorProperties *keys) {
    const Scene *scene = member.level->scene;
    FOR_EACH_OWN_LABEL (label, scene, member.thing) {
        const char *equals = strchr(label->text, '=');
        if (keys->count == MOST_KEYS || label->kind != LABEL_PROPERTY || !equals[1])
            continue;
        DoorProperty *key =
            key_named(keys, &game->arena, label->text, (size_t)(equals - label->text));
        Error ignored;
        bool is_a_number = number_parse(equals + 1, &(double){0}, &ignored);
        key->count++;
        key->numbers += is_a_number;
        /* A number, or any of a node's many texts, may fit a level by chance. */
        bool is_telling = !is_a_number && !scene->root;
        if (is_telling || is_only_words_of(key->name, DESTINATION_WORDS))
            key->levels += level_names_have(&game->names, scene, equals + 1);
    }
}

static const DoorProperty *key_of_the_level(const DoorProperties *keys) {
    const DoorProperty *best = NULL;
    for (const DoorProperty *key = keys->items; key < keys->items + keys->count; key++)
        if (key->levels * 2 > key->count && (!best || key->levels > best->levels))
            best = key;
    return best;
}

/* The key that differs from this one only in having a y for its last x, or NULL. */
static const char *key_of_y(const DoorProperties *keys, const DoorProperty *x, Arena *arena) {
    char *name = arena_string(arena, x->name);
    char *letter = name + strlen(name);
    while (letter > name && *letter != 'x' && *letter != 'X')
        letter--;
    if ((*letter != 'x' && *letter != 'X') || x->numbers * 2 <= x->count)
        return NULL;
    *letter = 'y';
    for (size_t i = 0; i < keys->count; i++)
        if (!strcasecmp(keys->items[i].name, name))
            return keys->items[i].name;
    return NULL;
}

static Draft door_draft(Game *game, const Kind *kind, const char *more_terms) {
    const char *a = arena_format(&game->arena, "%s%s%s", kind->is_in_a_tree ? "point:" : "",
                                 kind->selector, more_terms);
    Draft draft = {.a = one_name(&game->arena, a),
                   .b = names_of(&game->arena, &game->walls),
                   .is_for_doors = true};
    if (!game->walls.count) {
        draft.expect = "inside";
        draft.b = one_name(&game->arena, "level:bounds");
    }
    return draft;
}

static bool most_arrive(const Evidence *evidence) {
    return !evidence->error && evidence->failed * 2 < evidence->things;
}

/* Any small number is the id of some object, and a node has many properties that lead nowhere. */
static bool could_name_a_thing(const Kind *kind, const DoorProperty *key) {
    if (kind->is_in_a_tree)
        return has_a_word_of(key->name, DESTINATION_WORDS) || has_a_word_of(key->name, START_WORDS);
    return key->numbers * 2 <= key->count || is_only_words_of(key->name, DESTINATION_WORDS);
}

/* Tries the key as the x of a target, in cells and in pixels, or else as the name of a thing. */
static bool find_target(Game *game, const Kind *kind, const DoorProperties *keys,
                        const DoorProperty *key, Draft *door) {
    const char **properties = door->to.properties;
    const char *y = key_of_y(keys, key, &game->arena);
    if (!y) {
        properties[DOOR_THING] = key->name;
        return could_name_a_thing(kind, key) &&
               most_arrive(try_draft(game, door, (Scope){.kind = kind}));
    }
    properties[DOOR_X] = key->name;
    properties[DOOR_Y] = y;
    Draft in_cells = *door;
    in_cells.to.counts_cells = true;
    try_draft(game, door, (Scope){.kind = kind});
    /* Cells that are misread as pixels all land in one corner, which may well be free. */
    if (most_arrive(try_draft(game, &in_cells, (Scope){.kind = kind})) &&
        (in_cells.evidence.failed <= door->evidence.failed + door->evidence.things / 10))
        *door = in_cells;
    return most_arrive(&door->evidence);
}

static const char *term_for(Game *game, const char *before, const char *sign, const char *key) {
    return arena_format(&game->arena, "%s & %s%s=*", before, sign, as_a_glob(&game->arena, key));
}

static void adopt_if_true(Game *game, const Kind *kind, Draft *door, Draft stricter) {
    if (nearly_all_pass(try_draft(game, &stricter, (Scope){.kind = kind})))
        *door = stricter;
}

static const char *whole_cell(Game *game) {
    SpritehitVector cell = game_cell_size(game);
    return arena_format(&game->arena, "rect:%gx%g", cell.x, cell.y);
}

/* A door that lands on a door sends the player straight on. Some games keep even the next cell
 * free. */
static void keep_off_other_doors(Game *game, const Kind *kind, Draft *door) {
    Draft apart = *door;
    apart.name = arena_format(&game->arena, "no %s leads next to another%s", kind->tally.word,
                              strchr(door->name, '(') ? strchr(door->name, '(') - 1 : "");
    apart.b = one_name(&game->arena, kind->selector);
    apart.as = whole_cell(game);
    apart.clearance = 1;
    if (door->to.counts_cells && nearly_all_pass(try_draft(game, &apart, (Scope){.kind = kind}))) {
        LIST_ADD(&game->door_rules, apart);
        return;
    }
    Draft stricter = *door;
    stricter.b = names_joined(&game->arena, door->b, apart.b);
    adopt_if_true(game, kind, door, stricter);
}

static void add_door_rule(Game *game, Kind *kind, Draft door, bool is_one_of_several) {
    const char *const *properties = door.to.properties;
    const char *by = properties[properties[DOOR_X] ? DOOR_X : DOOR_THING];
    if (!nearly_all_pass(try_draft(game, &door, (Scope){.kind = kind})))
        return;
    door.name = arena_format(&game->arena, "each %s leads to a %s", kind->tally.word,
                             by ? "free place" : "level");
    if (is_one_of_several)
        door.name = arena_format(&game->arena, "%s (by %s)", door.name, by);
    if (game->walls.count && properties[DOOR_X] && !kind->is_in_a_tree) {
        Draft roomy = door;
        roomy.as = whole_cell(game);
        if (door.to.counts_cells)
            adopt_if_true(game, kind, &door, roomy);
        keep_off_other_doors(game, kind, &door);
    }
    LIST_ADD(&game->door_rules, door);
    kind->role = ROLE_DOOR;
}

/*
 * A game may have changed how its doors give their target, so each way gets a rule. The last one
 * also takes the doors that give only a level.
 */
static void learn_doors(Game *game, Kind *kind, const DoorProperties *keys) {
    const DoorProperty *level = key_of_the_level(keys);
    if (!level && !has_a_word_of(kind->tally.word, DOOR_WORDS))
        return;
    Draft only_level = door_draft(game, kind, "");
    only_level.to.properties[DOOR_LEVEL] = level ? level->name : NULL;
    Drafts ways = {0};
    const char *others = ""; /* terms that leave out the doors of the ways so far */
    const char *before_last = "";
    for (const DoorProperty *key = keys->items; key < keys->items + keys->count; key++) {
        Draft door = door_draft(game, kind, term_for(game, others, "", key->name));
        door.to = only_level.to;
        bool is_about_leading = level || has_a_word_of(key->name, DESTINATION_WORDS);
        if (key == level || !is_about_leading || !find_target(game, kind, keys, key, &door))
            continue;
        LIST_ADD(&ways, door);
        before_last = others;
        others = term_for(game, others, "!", key->name);
    }
    if (ways.count)
        ways.items[ways.count - 1].a = door_draft(game, kind, before_last).a;
    for (size_t i = 0; i < ways.count; i++)
        add_door_rule(game, kind, ways.items[i], ways.count > 1);
    bool names_levels_surely = level && (level->numbers * 2 <= level->count ||
                                         has_a_word_of(kind->tally.word, DOOR_WORDS));
    if (kind->role != ROLE_DOOR && names_levels_surely)
        add_door_rule(game, kind, only_level, false);
    free(ways.items);
}

static void study_kind(Game *game, Kind *kind) {
    DoorProperties keys = {0};
    for (size_t i = 0; i < kind->members.count; i++)
        count_keys(game, kind->members.items[i], &keys);
    learn_doors(game, kind, &keys);
    free(keys.items);
}

/* The key of a property of this node's own that names a level, or NULL. */
static const char *key_to_a_level(Game *game, Member member) {
    DoorProperties keys = {0};
    count_keys(game, member, &keys);
    const char *name = key_of_the_level(&keys) ? key_of_the_level(&keys)->name : NULL;
    free(keys.items);
    return name;
}

/* A node of any class becomes a door by its script, so such doors are known by their property. */
static void study_nodes(Game *game) {
    Strings names = {0};
    Members nodes = {0};
    for (size_t i = 0; i < game->kinds.count; i++) {
        const Kind *kind = game->kinds.items[i];
        for (size_t k = 0; kind->is_in_a_tree && !kind->tally.is_cells &&
                           kind->tally.label == LABEL_CLASS && k < kind->members.count;
             k++) {
            const char *name = key_to_a_level(game, kind->members.items[k]);
            if (name) {
                LIST_ADD(&names, name);
                LIST_ADD(&nodes, kind->members.items[k]);
            }
        }
    }
    Table studied = {0};
    for (size_t i = 0; i < names.count; i++) {
        if (!table_add(&studied, names.items[i], strlen(names.items[i])))
            continue;
        Kind doors = {{.word = names.items[i]},
                      .selector = arena_format(&game->arena, "%s=*", names.items[i]),
                      .is_in_a_tree = true};
        for (size_t k = i; k < names.count; k++)
            if (!strcmp(names.items[k], names.items[i]))
                LIST_ADD(&doors.members, nodes.items[k]);
        study_kind(game, &doors);
        free(doors.members.items);
    }
    table_free(&studied, NULL);
    free(names.items);
    free(nodes.items);
}

void guess_doors(Game *game) {
    for (size_t i = 0; i < game->kinds.count; i++) {
        Kind *kind = game->kinds.items[i];
        if (!kind->tally.is_cells && !kind->is_in_a_tree && !kind->role &&
            kind->best_of * 2 > kind->tally.count)
            study_kind(game, kind);
    }
    study_nodes(game);
}

void propose_doors(Game *game) {
    for (size_t i = 0; i < game->door_rules.count; i++)
        LIST_ADD(&game->rules, game->door_rules.items[i]);
}
