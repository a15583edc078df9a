/* Writes a project file that a person can read: a line for each role and check, where that fits. */
#include "base/escape.h"
#include "base/phrases.h"
#include "init/learn.h"
#include "project/project.h"

enum { LINE_WIDTH = 100, INDENT = 2 };

/* A value that is null is left out of the file. */
static const Json NOTHING = {0};

typedef LIST(Json) Items;

/* Uses up the items. */
static Json holder_of(JsonType type, Items *items, Arena *arena) {
    Json holder = json_new_holder(type, items->items, items->count, arena);
    free(items->items);
    return holder.count || type == JSON_OBJECT ? holder : NOTHING;
}

static Json text_member(const char *key, const char *text) {
    return json_keyed(key, json_new_text(text));
}

static Json length_member(const char *key, double length, Arena *arena) {
    return length > 0 ? json_keyed(key, json_new_number(length, arena)) : NOTHING;
}

static Json list_member(const char *key, Names names, Arena *arena) {
    Items list = {0};
    for (size_t i = 0; i < names.count; i++)
        LIST_ADD(&list, json_new_text(names.items[i]));
    return json_keyed(key, holder_of(JSON_LIST, &list, arena));
}

/* One selector stands alone. */
static Json selectors_member(const char *key, Names names, Arena *arena) {
    return names.count == 1 ? text_member(key, names.items[0]) : list_member(key, names, arena);
}

static Json note_on(const char *subject, const char *words, Arena *arena) {
    return json_new_text(arena_format(arena, "%s: %s", subject, words));
}

static Json doors_as_json(const Game *game, Arena *arena) {
    Items list = {0};
    for (const DoorKind *kind = game->doors; kind < game->doors + game->door_kind_count; kind++) {
        const char *const *keys = kind->to.properties;
        Json to = JSON_NEW_OBJECT(arena, text_member("level", keys[DOOR_LEVEL]),
                                  text_member("x", keys[DOOR_X]), text_member("y", keys[DOOR_Y]),
                                  text_member("unit", kind->to.counts_cells ? "cell" : NULL),
                                  text_member("thing", keys[DOOR_THING]),
                                  text_member("match", kind->to.match));
        LIST_ADD(&list, JSON_NEW_OBJECT(arena, selectors_member("a", kind->a, arena),
                                        json_keyed("to", to)));
    }
    return holder_of(JSON_LIST, &list, arena);
}

static Json jump_as_json(Jump jump, Arena *arena) {
    if (!jump.height)
        return NOTHING;
    return JSON_NEW_OBJECT(arena, length_member("height", jump.height, arena),
                           length_member("distance", jump.distance, arena),
                           (Json){"learnt", .type = jump.is_learnt ? JSON_TRUE : JSON_NULL});
}

static Json climbs_as_json(Climbs climbs, Arena *arena) {
    Items list = {0};
    for (const Climb *climb = climbs.items; climb < climbs.items + climbs.count; climb++) {
        for (size_t i = 0; !(climb->within > 0) && i < climb->a.count; i++)
            LIST_ADD(&list, json_new_text(climb->a.items[i]));
        if (climb->within > 0)
            LIST_ADD(&list, JSON_NEW_OBJECT(arena, selectors_member("a", climb->a, arena),
                                            length_member("within", ceil(climb->within), arena)));
    }
    return holder_of(JSON_LIST, &list, arena);
}

static Json evidence_as_json(const Study *study, Arena *arena) {
    Items lines = {0};
    for (Role role = 0; role < GIVEN_ROLE_COUNT; role++)
        if (study->game.roles[role].count)
            LIST_ADD(&lines, note_on(ROLE_NAMES[role], study->why[role], arena));
    if (study->game.body)
        LIST_ADD(&lines, note_on("body", study->why_body, arena));
    if (study->game.jump.height)
        LIST_ADD(&lines, note_on("jump", study->why_jump, arena));
    return holder_of(JSON_LIST, &lines, arena);
}

static Json game_as_json(const Study *study, Arena *arena) {
    const Game *game = &study->game;
    Items members = {0};
    for (Role role = 0; role < ROLE_DOORS; role++)
        LIST_ADD(&members, selectors_member(ROLE_NAMES[role], game->roles[role], arena));
    LIST_ADD(&members, text_member("body", game->body ? game->body->label : NULL));
    LIST_ADD(&members, json_keyed("jump", jump_as_json(game->jump, arena)));
    LIST_ADD(&members, json_keyed("climbs", climbs_as_json(game->climbs, arena)));
    LIST_ADD(&members, json_keyed("doors", doors_as_json(game, arena)));
    LIST_ADD(&members, json_keyed("note", evidence_as_json(study, arena)));
    return holder_of(JSON_OBJECT, &members, arena);
}

/* Gives nothing for a check that is as it is by default. */
static Json check_as_json(const CheckSettings *check, const char *note, Arena *arena) {
    if (check->is_off)
        return json_new_text("off");
    Json object = JSON_NEW_OBJECT(
        arena, text_member("severity", check->is_warning ? "warning" : NULL),
        length_member("tolerance", trunc(check->question.tolerance), arena),
        length_member("clearance", trunc(check->question.query.clearance), arena),
        list_member("for", check->chosen, arena), list_member("attached", check->attached, arena),
        list_member("except", check->except, arena), list_member("warn", check->warn, arena),
        text_member("note", note));
    if (object.count > (size_t)check->is_warning + (note != NULL))
        return object;
    return json_new_text(check->is_warning ? "warning" : NULL);
}

/* A check that is one word has no place for its note, so that goes with the others of its sort. */
static Json checks_as_json(const Study *study, Arena *arena) {
    Items members = {0};
    Items notes = {0};
    for (CheckId id = 0; id < CHECK_COUNT; id++) {
        Json check = check_as_json(&study->game.checks[id], study->notes[id], arena);
        if (check.type == JSON_STRING && study->notes[id])
            LIST_ADD(&notes, note_on(CHECKS[id].name, study->notes[id], arena));
        LIST_ADD(&members, json_keyed(CHECKS[id].name, check));
    }
    LIST_ADD(&members, json_keyed("note", holder_of(JSON_LIST, &notes, arena)));
    return holder_of(JSON_OBJECT, &members, arena);
}

static Json art_as_json(const Art *art, Arena *arena) {
    Items list = {0};
    for (const ArtEntry *entry = art->entries; entry < art->entries + art->count; entry++) {
        const Slicing *grid = &entry->settings.grid;
        const char *cell =
            grid->is_guessed ? "auto" : arena_format(arena, "%dx%d", grid->cell_w, grid->cell_h);
        Items warned = {0};
        for (Flaw flaw = 0; flaw < FLAW_COUNT; flaw++)
            if (entry->settings.warned >> flaw & 1)
                LIST_ADD(&warned, json_new_text(FLAW_NAMES[flaw]));
        Json warn = holder_of(JSON_LIST, &warned, arena);
        Names globs = {ARENA_NEW(arena, const char *, entry->files.count), entry->files.count};
        for (size_t i = 0; i < globs.count; i++)
            globs.items[i] = entry->files.items[i].glob;
        LIST_ADD(&list, JSON_NEW_OBJECT(arena, selectors_member("files", globs, arena),
                                        text_member("grid", cell), json_keyed("warn", warn)));
    }
    return holder_of(JSON_LIST, &list, arena);
}

static size_t column_of(const Bytes *text) {
    const char *line = strrchr(text->items, '\n');
    return text->count - (line ? (size_t)(line + 1 - text->items) : 0);
}

static size_t width_on_one_line(const Json *value) {
    Bytes line = {0};
    say_json(&line, value, " ");
    free(line.items);
    return line.count;
}

static void say_value(Bytes *text, const Json *value, int indent);

static void say_members(Bytes *text, const Json *object, int indent) {
    FOR_EACH_MEMBER (member, object) {
        say_format(text, "%s\n%*s\"%s\": ", JSON_INDEX(member) ? "," : "{", indent + INDENT, "",
                   member->key);
        say_value(text, member, indent + INDENT);
    }
    say_format(text, "\n%*s}", indent, "");
}

static void say_items(Bytes *text, const Json *list, int indent) {
    FOR_EACH_ITEM (item, list) {
        say(text, JSON_INDEX(item) ? "," : "[");
        if (column_of(text) + width_on_one_line(item) + strlen(" ],") > LINE_WIDTH)
            say_format(text, "\n%*s", indent + INDENT, "");
        else if (JSON_INDEX(item))
            say(text, " ");
        say_value(text, item, indent + INDENT);
    }
    say(text, "]");
}

static void say_value(Bytes *text, const Json *value, int indent) {
    bool has_members = value->type == JSON_OBJECT && value->count;
    bool is_too_long = column_of(text) + width_on_one_line(value) >= LINE_WIDTH;
    if (has_members && (is_too_long || indent <= INDENT))
        say_members(text, value, indent);
    else if (is_too_long && json_count(value))
        say_items(text, value, indent);
    else
        say_json(text, value, " ");
}

void say_project(Bytes *json, const Study *study, bool has_levels, Names exclude, Names search) {
    Arena arena = {0};
    Json root = JSON_NEW_OBJECT(
        &arena, length_member("spritehit", PROJECT_VERSION, &arena),
        list_member("exclude", exclude, &arena), list_member("search", search, &arena),
        json_keyed("game", has_levels ? game_as_json(study, &arena) : NOTHING),
        json_keyed("checks", has_levels ? checks_as_json(study, &arena) : NOTHING),
        json_keyed("art", art_as_json(&study->art, &arena)));
    say_members(say_anew(json), &root, 0);
    say(json, "\n");
    arena_free(&arena);
}
