/* Guesses which things are doors, by the values that name levels, places or other things. */
#include "base/number.h"
#include "check/door.h"
#include "init/guesses.h"

#include <inttypes.h>
#include <strings.h>

enum {
    LEADING_WORDS = MEANING(MEANS_DESTINATION) | MEANING(MEANS_LEVEL) | MEANING(MEANS_DOOR) |
                    MEANING(MEANS_SPAWN)
};

/* One property, over the things of a kind that give it a value. */
typedef struct Property {
    const char *name;
    uint64_t count, numbers, levels;
} Property;

/* A kind that may be one of doors. */
typedef struct Candidate {
    Study *study;
    const Kind *kind;
    LIST(Property) keys;
    Arena texts;
} Candidate;

static const char *value_of(Member member, const char *key) {
    return door_value(member.level->scene, member.thing, key).text;
}

static const Property *find_key(const Candidate *doors, const char *name, size_t length) {
    for (const Property *key = doors->keys.items; key < doors->keys.items + doors->keys.count;
         key++)
        if (!strncasecmp(key->name, name, length) && !key->name[length])
            return key;
    return NULL;
}

static Lead first_lead(Candidate *doors, Member member, const Destination *to) {
    Leads leads = {0};
    door_follow(&doors->study->names, member.level->scene, member.thing, to, &doors->texts, &leads);
    Lead lead = leads.count ? leads.items[0] : (Lead){.fate = FATE_BROKEN};
    free(leads.items);
    return lead;
}

/* A spawner names the scene of what it spawns, and that has no walls. */
static bool names_a_level(Candidate *doors, Member member, const char *key) {
    Study *study = doors->study;
    if (!level_names_have(&study->names, member.level->scene, value_of(member, key)))
        return false;
    const Scene *scene =
        first_lead(doors, member, &(Destination){.properties[DOOR_LEVEL] = key}).level;
    const StudiedLevel *level = table_get(&study->by_scene, &scene, sizeof(void *));
    return !scene || !scene->could_be_part || (level && level->roles & BIT(ROLE_STARTS)) ||
           has_a_word_for(key, MEANING(MEANS_DOOR)) || !strncasecmp(key, "next", strlen("next"));
}

static void add_key(Candidate *doors, const char *name, size_t length) {
    if (doors->keys.count == MOST_DOOR_PROPERTIES || find_key(doors, name, length))
        return;
    Property key = {.name = arena_text(&doors->study->arena, name, length)};
    for (size_t i = 0; i < doors->kind->members.count; i++) {
        Member member = doors->kind->members.items[i];
        const char *value = value_of(member, key.name);
        if (!value)
            continue;
        Error ignored;
        key.count++;
        key.numbers += number_parse(value, &(double){0}, &ignored);
        key.levels += names_a_level(doors, member, key.name);
    }
    LIST_ADD(&doors->keys, key);
}

static void list_keys(Candidate *doors) {
    for (size_t i = 0; i < doors->kind->members.count; i++) {
        Member member = doors->kind->members.items[i];
        FOR_EACH_OWN_LABEL (label, member.level->scene, member.thing)
            if (label->kind == LABEL_PROPERTY)
                add_key(doors, label->text, strcspn(label->text, "="));
    }
    if (doors->kind->is_in_a_tree)
        return;
    /* The word that makes them a kind is the same for all, and names a level only by chance. */
    if (doors->kind->tally.label != LABEL_NAME)
        add_key(doors, "@name", strlen("@name"));
    if (doors->kind->tally.label != LABEL_CLASS)
        add_key(doors, "@class", strlen("@class"));
}

static bool is_numeric(const Property *key) {
    return is_over((Share){key->numbers, key->count}, MOST);
}

static bool is_called_a_door(const Candidate *doors) {
    return has_a_word_for(doors->kind->tally.word, MEANING(MEANS_DOOR)) &&
           !has_a_word_for(doors->kind->tally.word, MEANING(MEANS_SWITCH));
}

static bool names_levels_better(const Property *key, const Property *other) {
    if (is_numeric(key) != is_numeric(other))
        return is_numeric(other);
    return key->levels > other->levels && *key->name != '@';
}

/* Any small number is the name of some level, and so is many a thing's name, by chance. */
static const Property *key_of_the_level(const Candidate *doors) {
    const Property *best = NULL;
    for (const Property *key = doors->keys.items; key < doors->keys.items + doors->keys.count;
         key++) {
        bool is_telling = is_numeric(key) ? is_a_word_for(key->name, LEADING_WORDS) &&
                                                has_a_word_for(key->name, MEANING(MEANS_LEVEL))
                                          : *key->name != '@' || key->levels >= FEWEST_OF_A_KIND;
        if (is_over((Share){key->levels, key->count}, MOST) &&
            (is_telling || is_called_a_door(doors)) && (!best || names_levels_better(key, best)))
            best = key;
    }
    return best;
}

/* The key that differs from this one only in having a y for an x, or a row for a column;
 * or NULL. */
static const Property *key_of_y(Candidate *doors, const Property *x) {
    static const char *const AXES[][2] = {{"x", "y"}, {"column", "row"}, {"col", "row"}};
    for (const char *at = x->name; is_numeric(x) && *at; at++) {
        for (size_t i = 0; i < COUNT_OF(AXES); i++) {
            size_t length = strlen(AXES[i][0]);
            if (strncasecmp(at, AXES[i][0], length) != 0)
                continue;
            const char *name = arena_format(&doors->texts, "%.*s%s%s", (int)(at - x->name), x->name,
                                            AXES[i][1], at + length);
            if (find_key(doors, name, strlen(name)))
                return find_key(doors, name, strlen(name));
        }
    }
    return NULL;
}

/* Of the doors that name a thing, those that find it. */
static Share things_found(Candidate *doors, const Destination *to, bool must_be_doors) {
    Share found = {0};
    for (size_t i = 0; i < doors->kind->members.count; i++) {
        Member member = doors->kind->members.items[i];
        if (!value_of(member, to->properties[DOOR_THING]) ||
            (to->properties[DOOR_LEVEL] && !value_of(member, to->properties[DOOR_LEVEL])))
            continue;
        Lead lead = first_lead(doors, member, to);
        const StudiedLevel *level = table_get(&doors->study->by_scene, &lead.level, sizeof(void *));
        bool is_itself = level == member.level && lead.thing == member.thing;
        bool is_a_door = level && level->things[lead.thing].kind == doors->kind;
        bool is_a_place = lead.fate == FATE_POSITION ||
                          (lead.fate == FATE_THING && lead.thing != lead.level->root);
        share_count(&found, is_a_place && !is_itself && (is_a_door || !must_be_doors),
                    lead.level && lead.fate != FATE_VAGUE);
    }
    return found;
}

static bool has_the_value(const Label *label, const char *value) {
    return label->kind == LABEL_PROPERTY && !strcmp(strchr(label->text, '=') + 1, value);
}

/* Looks in the target of one door for the property that has the value of the door's own. */
static bool find_match(Candidate *doors, Destination *to, Member member) {
    const char *key = to->properties[DOOR_THING];
    const char *value = value_of(member, key);
    const Scene *target =
        first_lead(doors, member,
                   &(Destination){.properties[DOOR_LEVEL] = to->properties[DOOR_LEVEL]})
            .level;
    Destination tried = *to;
    for (size_t i = 0; value && target && strcmp(value, "true") != 0 &&
                       strcmp(value, "false") != 0 && i < target->labels.count;
         i++) {
        const Label *label = &target->labels.items[i];
        if (!has_the_value(label, value))
            continue;
        tried.match = arena_text(&doors->study->arena, label->text, strcspn(label->text, "="));
        /* Doors that all share a sound or a colour would find each other by that. */
        if (strcasecmp(tried.match, key) != 0 &&
            strcasecmp(tried.match, to->properties[DOOR_LEVEL]) != 0 &&
            is_at_least(things_found(doors, &tried, false), USUALLY)) {
            *to = tried;
            return true;
        }
    }
    return false;
}

/* Any small number is the id of some object, and a switch names the gate that it opens. */
static bool names_things(Candidate *doors, const Property *key, Destination *to) {
    bool has_a_level = to->properties[DOOR_LEVEL];
    bool is_about_leading = has_a_word_for(key->name, LEADING_WORDS);
    if (*key->name == '@' || (is_numeric(key) && !is_about_leading) || !key->count)
        return false;
    to->properties[DOOR_THING] = key->name;
    bool may_name_anything = has_a_level || (is_called_a_door(doors) && is_about_leading);
    if (is_over(things_found(doors, to, !may_name_anything), is_numeric(key) ? NEARLY_ALL : MOST))
        return may_name_anything || is_called_a_door(doors);
    for (size_t i = 0;
         has_a_level && !is_numeric(key) && i < doors->kind->members.count && i < FEWEST_OF_A_KIND;
         i++)
        if (find_match(doors, to, doors->kind->members.items[i]))
            return true;
    return false;
}

static void add_door_kind(Game *game, const char *selector, Destination to, Arena *arena) {
    DoorKind *kinds = ARENA_NEW(arena, DoorKind, game->door_kind_count + 1);
    for (size_t i = 0; i < game->door_kind_count; i++)
        kinds[i] = game->doors[i];
    names_add(&kinds[game->door_kind_count].a, selector, arena);
    kinds[game->door_kind_count++].to = to;
    game->doors = kinds;
    names_add(&game->roles[ROLE_DOORS], selector, arena);
}

static const char *with_key(Study *study, const char *selector, const char *sign, const char *key) {
    return arena_format(&study->arena, "%s & %s%s=?*", selector, sign,
                        selector_escape(&study->arena, key));
}

static Share doors_broken(Study *study, const char *selector, Destination to) {
    Game tried = study->game;
    tried.door_kind_count = 0;
    add_door_kind(&tried, selector, to, &study->arena);
    return try_checks(study, &tried, BIT(CHECK_DOOR)).of[CHECK_DOOR].things;
}

/* Cells that are misread as pixels all land in one corner, which may well be free, so cells win a
 * tie. */
static bool names_places(Candidate *doors, const Property *x, Destination *to) {
    const Property *y = key_of_y(doors, x);
    if (!y || !(to->properties[DOOR_LEVEL] ||
                (is_called_a_door(doors) && has_a_word_for(x->name, LEADING_WORDS))))
        return false;
    to->properties[DOOR_X] = x->name;
    to->properties[DOOR_Y] = y->name;
    const char *selector = with_key(doors->study, doors->kind->selector, "", x->name);
    Share in_pixels = doors_broken(doors->study, selector, *to);
    to->counts_cells = true;
    Share in_cells = doors_broken(doors->study, selector, *to);
    to->counts_cells =
        !is_over(in_cells, MOST) &&
        !is_over((Share){the_rest((Share){in_pixels.part, in_cells.part}).part, in_cells.whole},
                 100 - NEARLY_ALL);
    return to->counts_cells || !is_over(in_pixels, MOST);
}

/* One way in which the doors of a kind say where they lead, and the key that only those have. */
typedef struct Way {
    Destination to;
    const Property *key;
} Way;

typedef LIST(Way) Ways;

static void find_ways(Candidate *doors, const Property *level, Ways *ways) {
    const Destination only_level = {.properties[DOOR_LEVEL] = level ? level->name : NULL};
    const Property *const end = doors->keys.items + doors->keys.count;
    for (const Property *key = doors->keys.items; key < end; key++) {
        Way way = {only_level, key};
        if (key != level && names_places(doors, key, &way.to))
            LIST_ADD(ways, way);
    }
    Way best = {0};
    for (const Property *key = doors->keys.items; key < end; key++) {
        Way way = {only_level, key};
        if (key != level && (!best.key || key->count > best.key->count) &&
            !(is_numeric(key) && ways->count) && names_things(doors, key, &way.to))
            best = way;
    }
    if (best.key)
        LIST_ADD(ways, best);
    if (!ways->count && level)
        LIST_ADD(ways, (Way){only_level, level});
}

/* Those of the kind that lead somewhere, or are where another arrives. */
static uint64_t count_doors(const Property *level, const Ways *ways) {
    uint64_t count = 0;
    for (size_t i = 0; i < ways->count; i++)
        count += ways->items[i].key->count;
    return level && level->count > count ? level->count : count;
}

/*
 * A game may have changed how its doors give their target, so each way is a kind of door. The last
 * one takes all that are left, so that a door with a misspelt property is still a door.
 */
static void cast_doors(Candidate *doors, const Property *level, const Ways *ways) {
    Study *study = doors->study;
    const char *rest = doors->kind->selector;
    uint64_t count = count_doors(level, ways);
    bool are_all_doors = is_at_least((Share){count, doors->kind->tally.count}, USUALLY) ||
                         (level && *level->name == '@');
    if (!are_all_doors && level)
        rest = with_key(study, rest, "", level->name);
    for (size_t i = 0; i < ways->count; i++) {
        const char *key = ways->items[i].key->name;
        bool takes_the_rest = i + 1 == ways->count && (are_all_doors || level);
        add_door_kind(&study->game, takes_the_rest ? rest : with_key(study, rest, "", key),
                      ways->items[i].to, &study->arena);
        rest = with_key(study, rest, "!", key);
    }
    const char *why = level ? arena_format(&study->arena, "%s names a level in %" PRIu64 " of them",
                                           level->name, level->levels)
                            : "their values name other things or places";
    study_cast(study, ROLE_DOORS, study->game.roles[ROLE_DOORS].items[0], why);
    study_mark_roles(study);
}

/* The user's word for doors must name most of the kind. */
static bool could_be_doors(const Kind *kind, const Table *given) {
    if (given->count && !table_get(given, &kind, sizeof(void *)))
        return false;
    uint64_t free_to_be = 0;
    for (size_t i = 0; i < kind->members.count; i++) {
        const StudiedThing *facts = member_facts(kind->members.items[i]);
        free_to_be += facts->kind == kind && !(facts->roles & (BIT(ROLE_DOORS) | BIT(ROLE_STARTS)));
    }
    return kind->is_in_a_tree ? free_to_be > 0 : kind_is_mostly(kind, free_to_be);
}

/* Some games keep even the cell beside a door free of arrivals, and others put the player on a
 * door. */
static void learn_room_round_arrivals(Study *study) {
    CheckSettings *bounce = &study->game.checks[CHECK_BOUNCE];
    /* A door's target is the middle of its cell, so these reach its corners, and then its sides. */
    const double reaches[] = {ceil(study_cell_size(study).x * 0.75),
                              floor(study_cell_size(study).x / 2) + 1, 0};
    for (size_t i = 0; i < COUNT_OF(reaches); i++) {
        bounce->question.query.clearance = reaches[i];
        if (!is_over(try_checks(study, &study->game, BIT(CHECK_BOUNCE)).of[CHECK_BOUNCE].things,
                     MANY))
            return;
    }
}

void guess_doors(Study *study) {
    Table given = {0};
    FOR_EACH_KIND (kind, study)
        if (kind->roles & BIT(ROLE_DOORS))
            table_add(&given, &kind, sizeof(void *));
    study->game.roles[ROLE_DOORS] = (Names){0};
    study_mark_roles(study);
    FOR_EACH_KIND (kind, study) {
        if (kind->tally.is_cells || !could_be_doors(kind, &given))
            continue;
        Candidate doors = {study, .kind = kind};
        Ways ways = {0};
        list_keys(&doors);
        const Property *level = key_of_the_level(&doors);
        find_ways(&doors, level, &ways);
        if (ways.count)
            cast_doors(&doors, level, &ways);
        free(ways.items);
        free(doors.keys.items);
        arena_free(&doors.texts);
    }

    table_free(&given, NULL);
    if (study->game.door_kind_count)
        learn_room_round_arrivals(study);
}
