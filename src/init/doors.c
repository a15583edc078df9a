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
    for (uint32_t chain = member_lead(member)->labels;
         chain && chain != scene_thing(scene, member.thing)->inherited && keys->count < MOST_KEYS;
         chain = scene_label_at(scene, chain)->parent) {
        const Label *label = scene_label_at(scene, chain);
        const char *equals = strchr(label->text, '=');
        if (label->kind != LABEL_PROPERTY || !equals[1])
            continue;
        DoorProperty *key =
            key_named(keys, &game->arena, label->text, (size_t)(equals - label->text));
        Error ignored;
        bool is_a_number = number_parse(equals + 1, &(double){0}, &ignored);
        key->count++;
        key->numbers += is_a_number;
        if (has_a_word_of(key->name, DESTINATION_WORDS) || (!is_a_number && !scene->root))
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
    const char *a = arena_format(&game->arena, "%s%s%s", kind->is_node ? "point:" : "",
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

/* Tries the key as the x of a target, in cells and in pixels, or else as the name of a thing. */
static bool find_target(Game *game, const Kind *kind, const DoorProperties *keys,
                        const DoorProperty *key, Draft *door) {
    const char **properties = door->to.properties;
    const char *y = key_of_y(keys, key, &game->arena);
    if (!y) {
        properties[DOOR_THING] = key->name;
        return nearly_all_pass(try_draft(game, door, (Scope){.kind = kind}));
    }
    properties[DOOR_X] = key->name;
    properties[DOOR_Y] = y;
    Draft in_cells = *door;
    in_cells.to.counts_cells = true;
    try_draft(game, door, (Scope){.kind = kind});
    /* Cells that are misread as pixels all land in one corner, which may well be free. */
    if (nearly_all_pass(try_draft(game, &in_cells, (Scope){.kind = kind})) &&
        (in_cells.evidence.failed <= door->evidence.failed + door->evidence.things / 10))
        *door = in_cells;
    return nearly_all_pass(&door->evidence);
}

static const char *term_for(Game *game, const char *before, const char *sign, const char *key) {
    return arena_format(&game->arena, "%s & %s%s=*", before, sign, as_a_glob(&game->arena, key));
}

/* A game may have changed how its doors give their target, so each way gets a rule. */
static void learn_doors(Game *game, Kind *kind, const DoorProperties *keys) {
    const DoorProperty *level = key_of_the_level(keys);
    if (!level && !has_a_word_of(kind->word, DOOR_WORDS))
        return;
    size_t first = game->door_rules.count;
    const char *others = "";       /* terms that leave out the doors which have a rule */
    const char *all_but_last = ""; /* the same without the last of those rules */
    for (const DoorProperty *key = keys->items; key < keys->items + keys->count; key++) {
        Draft door = door_draft(game, kind, term_for(game, others, "", key->name));
        door.to.properties[DOOR_LEVEL] = level ? level->name : NULL;
        bool is_about_leading = level || has_a_word_of(key->name, DESTINATION_WORDS);
        if (key == level || !is_about_leading || !find_target(game, kind, keys, key, &door))
            continue;
        LIST_ADD(&game->door_rules, door);
        all_but_last = others;
        others = term_for(game, others, "!", key->name);
    }
    Draft rest = door_draft(game, kind, all_but_last);
    if (game->door_rules.count > first)
        rest.to = game->door_rules.items[--game->door_rules.count].to;
    else if (level)
        rest.to.properties[DOOR_LEVEL] = level->name;
    else
        return;
    if (nearly_all_pass(try_draft(game, &rest, (Scope){.kind = kind})))
        LIST_ADD(&game->door_rules, rest);
    /* A door that puts the player on another door sends it straight on. */
    for (size_t i = first; game->walls.count && !kind->is_node && i < game->door_rules.count; i++) {
        Draft door = game->door_rules.items[i];
        door.b = names_joined(&game->arena, door.b, one_name(&game->arena, kind->selector));
        if (door.to.properties[DOOR_X] &&
            nearly_all_pass(try_draft(game, &door, (Scope){.kind = kind})))
            game->door_rules.items[i] = door;
    }
    for (size_t i = first; i < game->door_rules.count; i++) {
        const char *const *properties = game->door_rules.items[i].to.properties;
        const char *by = properties[DOOR_X] ? properties[DOOR_X] : properties[DOOR_THING];
        const char *name = arena_format(&game->arena, "each %s leads to a %s", kind->word,
                                        by ? "free place" : "level");
        game->door_rules.items[i].name = game->door_rules.count - first > 1
                                             ? arena_format(&game->arena, "%s (%s)", name, by)
                                             : name;
        kind->role = ROLE_DOOR;
    }
}

void guess_doors(Game *game) {
    for (size_t i = 0; i < game->kinds.count; i++) {
        Kind *kind = game->kinds.items[i];
        bool is_an_area = kind->is_node && !strcmp(kind->word, "Area2D");
        if (kind->is_cells || kind->role || (kind->is_node ? !is_an_area : !kind->best_of))
            continue;
        DoorProperties keys = {0};
        for (size_t k = 0; k < kind->members.count; k++)
            count_keys(game, kind->members.items[k], &keys);
        learn_doors(game, kind, &keys);
        free(keys.items);
    }
}

void propose_doors(Game *game) {
    for (size_t i = 0; i < game->door_rules.count; i++)
        LIST_ADD(&game->rules, game->door_rules.items[i]);
}
