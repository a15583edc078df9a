#include "check/door.h"

#include "base/number.h"
#include "base/path.h"
#include "base/phrases.h"
#include "record/advice.h"

typedef struct Door {
    LevelNames *names;
    const Scene *scene;
    const Destination *to;
    PropertyValue values[DOOR_KEY_COUNT]; /* with no text for one that it lacks or leaves empty */
    Arena *arena;
} Door;

static const Label *first_link(const Scene *scene, PropertyValue value, LabelKind kind) {
    const Label *label = value.text ? scene_label_before(scene, value.links, 0) : NULL;
    return label && label->kind == kind ? label : NULL;
}

static PropertyValue saved_value(const Scene *scene, uint32_t thing, const char *key) {
    if (strcmp(key, "@name") != 0 && strcmp(key, "@class") != 0)
        return scene_find_property(scene, scene_lead(scene, thing)->labels, key);
    FOR_EACH_OWN_LABEL (label, scene, thing)
        if (label->kind == (key[1] == 'n' ? LABEL_NAME : LABEL_CLASS))
            return (PropertyValue){.text = label->text};
    return (PropertyValue){0};
}

PropertyValue door_value(const Scene *scene, uint32_t thing, const char *key) {
    PropertyValue value = key ? saved_value(scene, thing, key) : (PropertyValue){0};
    const Label *link = first_link(scene, value, LABEL_THING_LINK);
    bool is_none = link && !*link->text && !label_is_a_link(scene_label_at(scene, link->parent));
    return value.text && *value.text && !is_none ? value : (PropertyValue){0};
}

static Lead find_level(const Door *door) {
    PropertyValue value = door->values[DOOR_LEVEL];
    Lead lead = {FATE_LEVEL, .level = door->scene};
    if (!value.text)
        return lead;
    const Label *link = first_link(door->scene, value, LABEL_FILE_LINK);
    Error error;
    LevelAnswer answer =
        link ? level_names_at(door->names, door->scene, link->text, &lead.level, &error)
             : level_names_find(door->names, door->scene, value.text, &lead.level, &error);
    if (answer == LEVEL_ERROR)
        return (Lead){FATE_ERROR, .words = arena_string(door->arena, error.message)};
    if (answer == LEVEL_MISSING)
        return (Lead){FATE_BROKEN, .why = "no such level",
                      .words = arena_format(
                          door->arena, "leads to '%s', and there is no such level", value.text)};
    return answer == LEVEL_FOUND ? lead : (Lead){.fate = FATE_UNCHECKED};
}

/* False if the door counts cells, and the level has no grid. */
static bool find_place(Lead *lead, const Destination *to) {
    lead->place = sh_extent_at(sh_transform(&lead->level->from_saved, lead->numbers));
    return !to->counts_cells || scene_cell_box(lead->level, lead->numbers, &lead->place);
}

static Lead at_position(const Door *door, const Scene *level, SpritehitVector at) {
    Lead lead = {FATE_POSITION, level, .is_numbered = true, at};
    if (!find_place(&lead, door->to))
        return (Lead){FATE_ERROR,
                      .words = arena_format(door->arena, "it leads to a cell, and %s has no grid",
                                            level_title(level))};
    return lead;
}

static Lead to_position(const Door *door, const Scene *level) {
    const char *x = door->values[DOOR_X].text;
    const char *y = door->values[DOOR_Y].text;
    SpritehitVector at;
    Error ignored;
    if (number_parse(x, &at.x, &ignored) && number_parse(y, &at.y, &ignored) &&
        fabs(at.x) + fabs(at.y) <= SPRITEHIT_MAX_REACH)
        return at_position(door, level, at);
    return (Lead){FATE_BROKEN, level, .why = "outside",
                  .words = arena_format(door->arena, "leads to '%s','%s', which is no place in %s",
                                        x, y, level_title(level))};
}

static Lead to_thing(const Door *door, const Scene *level, const char *name, bool is_an_id) {
    NamedThing found =
        door->to->match
            ? level_names_match(door->names, level, door->to->match, name)
            : level_names_thing(door->names, level, name, is_an_id, !door->values[DOOR_LEVEL].text);
    if (found.thing)
        return (Lead){FATE_THING, found.level, .thing = found.thing};
    if (found.landmark && found.landmark->has_a_place)
        return (Lead){FATE_POSITION, found.level, .place = sh_extent_at(found.landmark->at)};
    /* A node with no position is there, but there is nothing to check. */
    if (found.level)
        return (Lead){FATE_UNCHECKED, .level = found.level};
    return (Lead){FATE_BROKEN, level, .why = "no such thing",
                  .words = arena_format(door->arena, "leads to '%s', and %s has no such thing",
                                        door->values[DOOR_THING].text, level_title(level))};
}

/* A chain starts with the last item of a list, so the leads are put in from the back. */
static void add_linked_things(const Door *door, const Scene *level, uint32_t links, Leads *leads) {
    Strings ids = {0};
    FOR_EACH_LABEL (link, door->scene, links, 0) {
        if (!label_is_a_link(link))
            break;
        if (link->kind == LABEL_THING_LINK && *link->text)
            LIST_ADD(&ids, link->text);
    }
    for (size_t i = ids.count; i--;)
        LIST_ADD(leads, to_thing(door, level, ids.items[i], true));
    free(ids.items);
}

static void add_things(const Door *door, const Scene *level, Leads *leads) {
    PropertyValue value = door->values[DOOR_THING];
    if (!first_link(door->scene, value, LABEL_THING_LINK)) {
        LIST_ADD(leads, to_thing(door, level, value.text, false));
        return;
    }
    /* A path cannot start at the door if that is in another level, so it starts at that level's
     * root. */
    bool may_start_at_the_door = level == door->scene && !strncmp(value.text, "..", 2);
    if (door->values[DOOR_LEVEL].text && level->root && !may_start_at_the_door) {
        const char *path = path_tidy(door->arena, value.text);
        LIST_ADD(leads, to_thing(door, level, *path ? path : ".", true));
        return;
    }
    add_linked_things(door, level, value.links, leads);
}

/* What is wrong with a door that gives too little to follow. Any other gets a lead that is not
 * vague. */
static Lead judge_vagueness(const Door *door) {
    bool has_level = door->values[DOOR_LEVEL].text;
    bool has_thing = door->values[DOOR_THING].text;
    bool has_x = door->values[DOOR_X].text;
    bool has_y = door->values[DOOR_Y].text;
    if (!has_level && !has_thing && !has_x && !has_y)
        return (Lead){FATE_VAGUE, .why = "no target", .words = "does not say where it leads"};
    if (!has_thing && has_x != has_y)
        return (Lead){FATE_VAGUE, .why = "half a position",
                      .words =
                          arena_format(door->arena, "gives only half a position, as it has no %s",
                                       door->to->properties[has_x ? DOOR_Y : DOOR_X])};
    if (!has_level && door->to->needs_level)
        return (Lead){FATE_VAGUE, .why = "no level",
                      .words = arena_format(door->arena,
                                            "has no %s, which the other doors of its kind give",
                                            door->to->properties[DOOR_LEVEL])};
    return (Lead){.fate = FATE_LEVEL};
}

static bool is_computed(const Door *door, DoorKey key) {
    return first_link(door->scene, door->values[key], LABEL_COMPUTED);
}

void door_follow(LevelNames *names, const Scene *scene, uint32_t thing, const Destination *to,
                 Arena *arena, Leads *leads) {
    Door door = {names, scene, to, .arena = arena};
    for (DoorKey key = 0; key < DOOR_KEY_COUNT; key++)
        door.values[key] = door_value(scene, thing, to->properties[key]);
    Lead level =
        is_computed(&door, DOOR_LEVEL) ? (Lead){.fate = FATE_UNCHECKED} : find_level(&door);
    Lead vague = judge_vagueness(&door);
    if (level.fate != FATE_LEVEL)
        LIST_ADD(leads, level);
    else if (vague.fate == FATE_VAGUE)
        LIST_ADD(leads, vague);
    else if (is_computed(&door, DOOR_THING) || is_computed(&door, DOOR_X) ||
             is_computed(&door, DOOR_Y))
        LIST_ADD(leads, (Lead){FATE_UNCHECKED, .level = level.level});
    else if (door.values[DOOR_THING].text)
        add_things(&door, level.level, leads);
    else
        LIST_ADD(leads, door.values[DOOR_X].text ? to_position(&door, level.level) : level);
}

int64_t lead_longest_nudge(const Lead *lead, const Destination *to) {
    enum { MOST_TRIED = 128 };
    if (lead->is_numbered && to->counts_cells)
        return 1;
    return lead->is_numbered || lead->thing
               ? (int64_t)sh_least(scene_cell_size(lead->level), MOST_TRIED)
               : 0;
}

Lead lead_moved(const Lead *lead, const Destination *to, SpritehitPixel steps) {
    SpritehitVector move = {(double)steps.x, (double)steps.y};
    Lead moved = *lead;
    moved.place = sh_extent_at(move);
    moved.numbers = sh_plus(lead->numbers, move);
    if (lead->is_numbered)
        find_place(&moved, to);
    return moved;
}

static void say_change(Bytes *text, const char *start, const char *property, double value,
                       int64_t steps) {
    if (!steps)
        return;
    say_between(text, start, property, "");
    say_format(text, " from %.10g to %.10g", value, value + (double)steps);
}

void say_how_to_move_lead(Bytes *text, const Lead *lead, const Destination *to,
                          SpritehitPixel steps) {
    if (lead->is_numbered) {
        say_change(text, "change ", to->properties[DOOR_X], lead->numbers.x, steps.x);
        say_change(text, steps.x ? " and " : "change ", to->properties[DOOR_Y], lead->numbers.y,
                   steps.y);
        return;
    }
    const SceneEntry *target = scene_lead(lead->level, lead->thing);
    say_between(text, "move ", target->title ? target->title : target->name, " in ");
    say_between(text, "", level_title(lead->level), " ");
    say_move(text, steps);
}
