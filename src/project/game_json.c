#include "project/game_json.h"

#include "base/path.h"
#include "level/own/jump.h"
#include "select/term.h"

typedef struct Reader {
    Game *game;
    const RuleSource *source;
    Arena *arena;
    const char *path; /* of the value that is being read */
} Reader;

static void enter(Reader *reader, const char *above, const char *key) {
    reader->path = arena_format(reader->arena, "%s.%s", above, key);
}

static bool verify_selectors(Names selectors, Error *error) {
    for (size_t i = 0; i < selectors.count; i++) {
        if (!strncmp(selectors.items[i], "role:", strlen("role:")))
            return FAIL(error, "only the project's own rules can select by a role");
        if (!selector_is_valid(selectors.items[i], error))
            return false;
    }
    return true;
}

static bool read_selectors(const Reader *reader, const Json *value, Names *selectors,
                           Error *error) {
    return json_want_names(value, reader->arena, selectors, error) &&
           verify_selectors(*selectors, error);
}

static bool read_door_kind(Reader *reader, const Json *json, DoorKind *kind, Error *error) {
    static const char *const KEYS[] = {"a", "to", "note"};
    const char *path = reader->path;
    if (!json_want_type(json, JSON_OBJECT, error) || !json_only_keys(json, WORDS_OF(KEYS), error))
        return false;
    enter(reader, path, "a");
    if (!read_selectors(reader, json_get(json, "a"), &kind->a, error))
        return false;
    enter(reader, path, "to");
    return destination_from_json(&kind->to, reader->arena, json_get(json, "to"), error);
}

static bool read_doors(Reader *reader, const Json *list, Error *error) {
    Game *game = reader->game;
    if (!json_want_type(list, JSON_LIST, error))
        return false;
    game->door_kind_count = json_count(list);
    game->doors = ARENA_NEW(reader->arena, DoorKind, game->door_kind_count);
    for (size_t i = 0; i < game->door_kind_count; i++) {
        reader->path = arena_format(reader->arena, "game.doors[%zu]", i);
        if (!read_door_kind(reader, json_item(list, i), &game->doors[i], error))
            return false;
        game->roles[ROLE_DOORS] =
            names_joined(reader->arena, game->roles[ROLE_DOORS], game->doors[i].a);
    }
    return true;
}

static bool read_game_key(Reader *reader, const char *key, const Json *value, Error *error) {
    Game *game = reader->game;
    int role;
    if (!strcmp(key, "note"))
        return true;
    if (!strcmp(key, "body"))
        return body_from_json(&game->body, reader->source, value, error);
    if (!strcmp(key, "jump"))
        return jump_from_json(&game->jump, value, error);
    if (!strcmp(key, "climbs"))
        return climbs_from_json(&game->climbs, reader->arena, value, error) &&
               verify_selectors(game->climbs.all, error);
    if (!json_choose_key(WORDS_OF(ROLE_NAMES), key, &role, error)) {
        error_append(error, ", body, jump, climbs, note");
        return false;
    }
    return role == ROLE_DOORS ? read_doors(reader, value, error)
                              : read_selectors(reader, value, &game->roles[role], error);
}

static bool read_level_globs(const Reader *reader, const Json *value, Exclusions *globs,
                             Error *error) {
    Names names;
    if (!json_want_names(value, reader->arena, &names, error))
        return false;
    *globs = (Exclusions){ARENA_NEW(reader->arena, Exclusion, names.count), names.count, 0};
    for (size_t i = 0; i < names.count; i++)
        globs->items[i] =
            (Exclusion){names.items[i], path_folder(reader->arena, reader->source->file)};
    return true;
}

/* The keys of a check's object, in the order of the bits in CheckTraits. */
static const char *const CHECK_KEYS[] = {"except",    "warn",      "for",    "attached",
                                         "tolerance", "clearance", "method", "except_levels",
                                         "severity",  "note"};

static bool read_check_key(const Reader *reader, CheckId id, const char *key, const Json *value,
                           Error *error) {
    CheckSettings *check = &reader->game->checks[id];
    Names *const lists[] = {&check->except, &check->warn, &check->chosen, &check->attached};
    int row;
    if (!json_choose_key(WORDS_OF(CHECK_KEYS), key, &row, error))
        return false;
    if (row < CHECK_KEY_COUNT && !(CHECKS[id].keys >> row & 1))
        return FAIL(error, "the check %s has no use for it, so remove this key", CHECKS[id].name);
    if ((size_t)row < COUNT_OF(lists))
        return read_selectors(reader, value, lists[row], error);
    if (row < CHECK_KEY_COUNT)
        return question_key_from_json(&check->question, value, error);
    if (!strcmp(key, "except_levels"))
        return read_level_globs(reader, value, &check->except_levels, error);
    if (strcmp(key, "severity") != 0)
        return true;
    bool ok = json_want_word(value, WORDS_OF(SEVERITY_NAMES), "severity", &row, error);
    check->is_warning = row == SEVERITY_WARNING - SEVERITY_ERROR;
    return ok;
}

static bool read_check(Reader *reader, const char *name, const Json *value, Error *error) {
    static const char *const WORDS[] = {"off", "warning", "error"};
    int id;
    int word = 0;
    if (!strcmp(name, "note"))
        return true;
    if (!json_choose_key(WORDS_OF(CHECKS), name, &id, error))
        return false;
    CheckSettings *check = &reader->game->checks[id];
    if (!json_is(value, JSON_OBJECT)) {
        if (!json_want_word(value, WORDS_OF(WORDS), "value", &word, error))
            return FAIL(error, "must be \"off\", \"warning\", \"error\" or an object");
        check->is_off = word == 0;
        check->is_warning = word == 1;
        return true;
    }
    const char *path = reader->path;
    FOR_EACH_MEMBER (member, value) {
        enter(reader, path, member->key);
        if (!read_check_key(reader, (CheckId)id, member->key, member, error))
            return false;
    }
    return true;
}

typedef bool ReadMember(Reader *reader, const char *key, const Json *value, Error *error);

static bool read_object(Reader *reader, const Json *root, const char *name, ReadMember *read,
                        Error *error) {
    const Json *object = json_get(root, reader->path = name);
    if (object && !json_want_type(object, JSON_OBJECT, error))
        return false;
    FOR_EACH_MEMBER (value, object) {
        enter(reader, name, value->key);
        if (!read(reader, value->key, value, error))
            return false;
    }
    return true;
}

bool game_from_json(Game *game, const RuleSource *source, const Json *root, const char **culprit,
                    Error *error) {
    *game = (Game){.file = source->file};
    Reader reader = {game, source, .arena = source->arena};
    bool ok = read_object(&reader, root, "game", read_game_key, error) &&
              read_object(&reader, root, "checks", read_check, error);
    *culprit = reader.path;
    return ok || FAIL_WITHIN(error, "%.200s", reader.path);
}
