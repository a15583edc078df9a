/* Writes a project file that a person can read: a line for each role and check, where that fits. */
#include "base/escape.h"
#include "base/phrases.h"
#include "init/learn.h"
#include "project/project.h"

enum { LINE_WIDTH = 100, INDENT = 2 };

static json_t *names_as_json(Names names, bool one_stands_alone) {
    if (names.count == 1 && one_stands_alone)
        return json_string(names.items[0]);
    json_t *list = names.count ? json_array() : NULL;
    for (size_t i = 0; i < names.count; i++)
        json_array_append_new(list, json_string(names.items[i]));
    return list;
}

static json_t *length_as_json(double length) {
    return length > 0 ? json_integer((json_int_t)length) : NULL;
}

static json_t *doors_as_json(const Game *game) {
    json_t *list = game->door_kind_count ? json_array() : NULL;
    for (const DoorKind *kind = game->doors; kind < game->doors + game->door_kind_count; kind++) {
        const char *const *keys = kind->to.properties;
        json_array_append_new(
            list, json_pack("{so s{ss* ss* ss* ss* ss* ss*}}", "a", names_as_json(kind->a, true),
                            "to", "level", keys[DOOR_LEVEL], "x", keys[DOOR_X], "y", keys[DOOR_Y],
                            "unit", kind->to.counts_cells ? "cell" : NULL, "thing",
                            keys[DOOR_THING], "match", kind->to.match));
    }
    return list;
}

static json_t *jump_as_json(Jump jump) {
    json_t *distance = jump.distance == floor(jump.distance) ? length_as_json(jump.distance)
                                                             : json_real(jump.distance);
    if (jump.height)
        return json_pack("{si so so*}", "height", jump.height, "distance", distance, "learnt",
                         jump.is_learnt ? json_true() : NULL);
    json_decref(distance);
    return NULL;
}

static json_t *climbs_as_json(Climbs climbs) {
    json_t *list = climbs.count ? json_array() : NULL;
    for (const Climb *climb = climbs.items; climb < climbs.items + climbs.count; climb++) {
        for (size_t i = 0; !(climb->within > 0) && i < climb->a.count; i++)
            json_array_append_new(list, json_string(climb->a.items[i]));
        if (climb->within > 0)
            json_array_append_new(list, json_pack("{so so}", "a", names_as_json(climb->a, true),
                                                  "within", length_as_json(ceil(climb->within))));
    }
    return list;
}

static json_t *evidence_as_json(const Study *study) {
    json_t *lines = json_array();
    for (Role role = 0; role < GIVEN_ROLE_COUNT; role++)
        if (study->game.roles[role].count)
            json_array_append_new(lines,
                                  json_sprintf("%s: %s", ROLE_NAMES[role], study->why[role]));
    if (study->game.body)
        json_array_append_new(lines, json_sprintf("body: %s", study->why_body));
    if (study->game.jump.height)
        json_array_append_new(lines, json_sprintf("jump: %s", study->why_jump));
    return lines;
}

/* Jansson leaves out a member whose value is NULL. */
static json_t *game_as_json(const Study *study) {
    const Game *game = &study->game;
    json_t *object = json_object();
    for (Role role = 0; role < ROLE_DOORS; role++)
        json_object_set_new(object, ROLE_NAMES[role], names_as_json(game->roles[role], true));
    json_object_set_new(object, "body", json_string(game->body ? game->body->label : NULL));
    json_object_set_new(object, "jump", jump_as_json(game->jump));
    json_object_set_new(object, "climbs", climbs_as_json(game->climbs));
    json_object_set_new(object, "doors", doors_as_json(game));
    json_object_set_new(object, "note", evidence_as_json(study));
    return object;
}

/* NULL for a check that is as it is by default. */
static json_t *check_as_json(const CheckSettings *check, const char *note) {
    if (check->is_off)
        return json_string("off");
    json_t *object = json_pack(
        "{ss* so* so* so* so* so* so* ss*}", "severity", check->is_warning ? "warning" : NULL,
        "tolerance", length_as_json(check->question.tolerance), "clearance",
        length_as_json(check->question.query.clearance), "for", names_as_json(check->chosen, false),
        "attached", names_as_json(check->attached, false), "except",
        names_as_json(check->except, false), "warn", names_as_json(check->warn, false), "note",
        note);
    if (json_object_size(object) > (size_t)check->is_warning + (note != NULL))
        return object;
    json_decref(object);
    return check->is_warning ? json_string("warning") : NULL;
}

/* A check that is one word has no place for its note, so that goes with the others of its sort. */
static json_t *checks_as_json(const Study *study) {
    json_t *object = json_object();
    json_t *notes = json_array();
    for (CheckId id = 0; id < CHECK_COUNT; id++) {
        json_t *check = check_as_json(&study->game.checks[id], study->notes[id]);
        if (json_is_string(check) && study->notes[id])
            json_array_append_new(notes, json_sprintf("%s: %s", CHECKS[id].name, study->notes[id]));
        json_object_set_new(object, CHECKS[id].name, check);
    }
    if (json_array_size(notes))
        json_object_set(object, "note", notes);
    json_decref(notes);
    return object;
}

static json_t *art_as_json(const Art *art) {
    json_t *list = art->count ? json_array() : NULL;
    for (const ArtEntry *entry = art->entries; entry < art->entries + art->count; entry++) {
        const Slicing *grid = &entry->settings.grid;
        json_t *warned = json_array();
        for (Flaw flaw = 0; flaw < FLAW_COUNT; flaw++)
            if (entry->settings.warned >> flaw & 1)
                json_array_append_new(warned, json_string(FLAW_NAMES[flaw]));
        json_array_append_new(
            list, json_pack("{ss so so}", "files", entry->files.items->glob, "grid",
                            grid->is_guessed ? json_string("auto")
                                             : json_sprintf("%dx%d", grid->cell_w, grid->cell_h),
                            "warn", warned));
    }
    return list;
}

static size_t column_of(const Bytes *text) {
    const char *line = strrchr(text->items, '\n');
    return text->count - (line ? (size_t)(line + 1 - text->items) : 0);
}

static void say_value(Bytes *text, json_t *value, int indent);

static void say_members(Bytes *text, json_t *object, int indent) {
    const char *before = "{";
    const char *key;
    json_t *member;
    json_object_foreach(object, key, member) {
        say_format(text, "%s\n%*s\"%s\": ", before, indent + INDENT, "", key);
        say_value(text, member, indent + INDENT);
        before = ",";
    }
    say_format(text, "\n%*s}", indent, "");
}

static void say_items(Bytes *text, const json_t *list, int indent) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        size_t width = json_dumpb(json_array_get(list, i), NULL, 0, JSON_ENCODE_ANY);
        say(text, i ? "," : "[");
        if (column_of(text) + width + strlen(" ],") > LINE_WIDTH)
            say_format(text, "\n%*s", indent + INDENT, "");
        else if (i)
            say(text, " ");
        say_value(text, json_array_get(list, i), indent + INDENT);
    }
    say(text, "]");
}

static void say_value(Bytes *text, json_t *value, int indent) {
    char *line = json_dumps(value, JSON_ENCODE_ANY);
    bool is_an_outer_object = indent <= INDENT && json_object_size(value);
    bool is_parted = is_an_outer_object || column_of(text) + strlen(line) >= LINE_WIDTH;
    if (is_parted && json_object_size(value))
        say_members(text, value, indent);
    else if (is_parted && json_array_size(value))
        say_items(text, value, indent);
    else
        say(text, line);
    free(line);
}

void say_project(Bytes *json, const Study *study, bool has_levels, Names exclude, Names search) {
    json_t *root =
        json_pack("{si so* so* so* so* so*}", "spritehit", PROJECT_VERSION, "exclude",
                  names_as_json(exclude, false), "search", names_as_json(search, false), "game",
                  has_levels ? game_as_json(study) : NULL, "checks",
                  has_levels ? checks_as_json(study) : NULL, "art", art_as_json(&study->art));
    say_members(say_anew(json), root, 0);
    say(json, "\n");
    json_decref(root);
}
