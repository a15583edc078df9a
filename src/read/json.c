#include "read/json.h"

#include "base/escape.h"
#include "base/number.h"
#include "base/phrases.h"
#include "base/table.h"

#include <string.h>

double json_number(const Json *value) {
    double number = 0;
    if (json_is(value, JSON_NUMBER))
        number_scan(value->text, &number);
    return number;
}

/* Most keys differ at once, and the rest are too short for a call to pay. */
static inline bool are_the_same(const char *key, const char *other) {
    for (; *key == *other; key++, other++)
        if (!*key)
            return true;
    return false;
}

const Json *json_get(const Json *object, const char *key) {
    for (size_t i = json_is(object, JSON_OBJECT) ? object->count : 0; i--;)
        if (are_the_same(object->items[i].key, key))
            return &object->items[i];
    return NULL;
}

const char *json_get_text(const Json *object, const char *key) {
    const char *text = json_text(json_get(object, key));
    return text ? text : "";
}

long json_line_of_path(const Json *root, const char *path) {
    Arena arena = {0};
    long line = 1;
    for (size_t length; *path && root; path += length + (path[length] == '.')) {
        length = 1 + strcspn(path + 1, ".[");
        root = *path == '[' ? json_item(root, strtoul(path + 1, NULL, 10))
                            : json_get(root, arena_text(&arena, path, length));
        line = root ? json_line(root) : line;
    }
    arena_free(&arena);
    return line;
}

const Json *json_repeated_member(const Json *object) {
    enum { FEW = 16 };
    Table seen = {0};
    const Json *repeated = NULL;
    FOR_EACH_MEMBER (member, object) {
        bool is_new = object->count <= FEW || table_add(&seen, member->key, strlen(member->key));
        for (const Json *earlier = object->items; object->count <= FEW && earlier < member;
             earlier++)
            is_new &= !are_the_same(earlier->key, member->key);
        if (!is_new && !repeated)
            repeated = member;
    }
    table_free(&seen, NULL);
    return repeated;
}

bool json_has_no_repeats(const Json *value, Error *error) {
    const Json *repeated = json_repeated_member(value);
    if (repeated) {
        error_set(error, "invalid JSON: duplicate key '%.80s'", repeated->key);
        error->line = json_line(repeated);
        return false;
    }
    for (size_t i = 0; value->type >= JSON_LIST && i < value->count; i++) {
        const Json *inner = &value->items[i];
        bool is_ours =
            inner->type >= JSON_LIST && !(inner->key && are_the_same(inner->key, "meta"));
        if (is_ours && !json_has_no_repeats(inner, error))
            return false;
    }
    return true;
}

static const char *type_name(JsonType type) {
    static const char *const NAMES[] = {
        [JSON_OBJECT] = "an object", [JSON_LIST] = "a list",        [JSON_STRING] = "a string",
        [JSON_NUMBER] = "a number",  [JSON_TRUE] = "true or false", [JSON_FALSE] = "true or false",
        [JSON_NULL] = "null",
    };
    return NAMES[type];
}

bool json_want_type(const Json *value, JsonType type, Error *error) {
    if (!value)
        return FAIL(error, "is missing; it must be %s", type_name(type));
    return value->type == type ||
           FAIL(error, "must be %s, not %s", type_name(type), type_name(value->type));
}

bool json_want_text(const Json *value, Arena *arena, const char **text, Error *error) {
    if (!json_want_type(value, JSON_STRING, error))
        return false;
    *text = arena_string(arena, json_text(value));
    return true;
}

bool json_want_number(const Json *value, double *number, Error *error) {
    *number = json_number(value);
    return json_want_type(value, JSON_NUMBER, error);
}

bool json_want_whole(const Json *value, int64_t least, int64_t most, int64_t *whole, Error *error) {
    double number;
    return json_want_number(value, &number, error) &&
           number_to_whole(number, least, most, whole, error);
}

bool json_want_bool(const Json *value, bool *flag, Error *error) {
    *flag = json_is(value, JSON_TRUE);
    return *flag || json_want_type(value, JSON_FALSE, error);
}

bool json_want_numbers(const Json *value, size_t count, double *numbers, Error *error) {
    bool ok = json_count(value) == count;
    for (size_t i = 0; ok && i < count; i++)
        ok = json_want_number(json_item(value, i), &numbers[i], error);
    return ok || FAIL(error, "must be a list of %zu numbers", count);
}

bool json_want_word(const Json *value, Words words, const char *what, int *row, Error *error) {
    return json_want_type(value, JSON_STRING, error) &&
           words_choose(words, what, json_text(value), row, error);
}

bool json_want_names(const Json *value, Arena *arena, Names *names, Error *error) {
    names->count = json_is(value, JSON_LIST) ? json_count(value) : 1;
    names->items = ARENA_NEW(arena, const char *, names->count);
    for (size_t i = 0; i < names->count; i++)
        if (!json_want_text(json_is(value, JSON_LIST) ? json_item(value, i) : value, arena,
                            &names->items[i], error))
            return FAIL(error, "must be a string or a list of strings");
    return true;
}

int json_find_key(Words keys, const char *key) {
    for (size_t row = 0; row < keys.count; row++)
        if (are_the_same(words_at(keys, row), key))
            return (int)row;
    return -1;
}

bool json_choose_key(Words keys, const char *key, int *row, Error *error) {
    *row = json_find_key(keys, key);
    if (*row >= 0)
        return true;
    error_set(error, "unknown key '%.80s'; valid: ", key);
    words_append(keys, error);
    return false;
}

bool json_only_keys(const Json *object, Words keys, Error *error) {
    FOR_EACH_MEMBER (member, object)
        if (!json_choose_key(keys, member->key, &(int){0}, error))
            return false;
    return true;
}

Json json_new_text(const char *text) {
    return text ? (Json){.text = text, (uint32_t)strlen(text), .type = JSON_STRING} : (Json){0};
}

Json json_new_number(double number, Arena *arena) {
    Json value = json_new_text(arena_format(arena, "%.15g", number));
    value.type = JSON_NUMBER;
    return value;
}

Json json_new_holder(JsonType type, const Json *items, size_t count, Arena *arena) {
    Json *kept = ARENA_NEW(arena, Json, count);
    Json holder = {.items = kept, .type = type};
    for (size_t i = 0; i < count; i++)
        if (items[i].type != JSON_NULL)
            kept[holder.count++] = items[i];
    return holder;
}

static void say_string(Bytes *text, const char *string) {
    say(text, "\"");
    say_escaped(text, string, ESCAPE_JSON);
    say(text, "\"");
}

void say_json(Bytes *text, const Json *value, const char *gap) {
    static const char *const WORDS[] = {
        [JSON_NULL] = "null", [JSON_FALSE] = "false", [JSON_TRUE] = "true"};
    if (value->type == JSON_NUMBER) {
        bytes_append(text, value->text, value->count);
    } else if (value->type == JSON_STRING) {
        say_string(text, value->text);
    } else if (value->type < JSON_LIST) {
        say(text, WORDS[value->type]);
    } else {
        say(text, value->type == JSON_LIST ? "[" : "{");
        for (size_t i = 0; i < value->count; i++) {
            say_between(text, ",", i ? gap : NULL, "");
            if (value->type == JSON_OBJECT) {
                say_string(text, value->items[i].key);
                say_between(text, ":", gap, "");
            }
            say_json(text, &value->items[i], gap);
        }
        say(text, value->type == JSON_LIST ? "]" : "}");
    }
}
