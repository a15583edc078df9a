/* JSON as a tree in an arena, in which each value knows its line. */
#pragma once

#include "base/names.h"
#include "read/document.h"

typedef enum JsonType {
    JSON_NULL,
    JSON_FALSE,
    JSON_TRUE,
    JSON_NUMBER,
    JSON_STRING,
    JSON_LIST,
    JSON_OBJECT
} JsonType;

typedef struct Json {
    const char *key; /* NULL unless it is a member of an object */
    union {
        const char *text;         /* of a string; or of a number, as written and with no NUL */
        const struct Json *items; /* of a list or an object, in the order of the file */
    };
    uint32_t count; /* of its bytes or its items */
    unsigned line : 29, type : 3;
} Json;

typedef enum JsonStyle { JSON_STRICT, JSON_WITH_LAST_COMMAS } JsonStyle;

/*
 * The tree borrows the document's text, and changes it. On failure it is NULL, and error->line is
 * set. The second style allows a comma before a closing bracket.
 */
const Json *json_parse(Document *document, JsonStyle style, Arena *arena, Error *error);
/* Reads a whole file, whose text the arena keeps. */
const Json *json_read(Files *files, const char *path, JsonStyle style, Arena *arena, Error *error);

/* All of these take NULL, or a value of another type, and then give NULL, 0 or false. */

static inline bool json_is(const Json *value, JsonType type) {
    return value && value->type == type;
}

static inline const char *json_text(const Json *value) {
    return json_is(value, JSON_STRING) ? value->text : NULL;
}

static inline size_t json_count(const Json *list) {
    return list && list->type == JSON_LIST ? list->count : 0;
}

static inline const Json *json_item(const Json *list, size_t index) {
    return index < json_count(list) ? &list->items[index] : NULL;
}

static inline long json_line(const Json *value) {
    return value ? value->line : 0;
}

double json_number(const Json *value);
/* Of members that share a key, the last counts, as it does in the editors. */
const Json *json_get(const Json *object, const char *key);
/* The text of a member; "" if it is no string. */
const char *json_get_text(const Json *object, const char *key);

/* The item after `previous`, or the first one after NULL, if the holder has this type. */
static inline const Json *json_next(const Json *holder, JsonType type, const Json *previous) {
    if (!json_is(holder, type) || !holder->count)
        return NULL;
    const Json *next = previous ? previous + 1 : holder->items;
    return next < holder->items + holder->count ? next : NULL;
}

#define JSON_FOR_EACH(value, holder, type)                                                         \
    for (const Json *value##_holder = (holder), *value = NULL;                                     \
         (value = json_next(value##_holder, type, value));)
#define FOR_EACH_ITEM(item, list) JSON_FOR_EACH(item, list, JSON_LIST)
#define FOR_EACH_MEMBER(member, object) JSON_FOR_EACH(member, object, JSON_OBJECT)
/* Within one of those loops, the number of its item. */
#define JSON_INDEX(item) ((size_t)((item)-item##_holder->items))

/* The line of a value such as "game.doors[1].to", or else of the last step towards it that is
 * there. */
long json_line_of_path(const Json *root, const char *path);

/* The first member whose key an earlier one has too, or NULL. */
const Json *json_repeated_member(const Json *object);
/* As json_parse, for our own files, in which a key may be repeated only under "meta". */
const Json *json_parse_own(Document *document, Arena *arena, Error *error);
bool json_has_no_repeats(const Json *value, Error *error);

/* Each fails with what it wanted and what it found. */
bool json_want_type(const Json *value, JsonType type, Error *error);
bool json_want_text(const Json *value, Arena *arena, const char **text, Error *error);
bool json_want_number(const Json *value, double *number, Error *error);
bool json_want_whole(const Json *value, int64_t least, int64_t most, int64_t *whole, Error *error);
bool json_want_bool(const Json *value, bool *flag, Error *error);
bool json_want_numbers(const Json *value, size_t count, double *numbers, Error *error);
bool json_want_word(const Json *value, Words words, const char *what, int *row, Error *error);

typedef struct Names {
    const char **items;
    size_t count;
} Names;

/* One text, or a list of them. */
bool json_want_names(const Json *value, Arena *arena, Names *names, Error *error);

/* The row of a key that is spelled exactly so, or -1. */
int json_find_key(Words keys, const char *key);
/* As json_find_key, but an unknown key is an error that lists the valid ones. */
bool json_choose_key(Words keys, const char *key, int *row, Error *error);
bool json_only_keys(const Json *object, Words keys, Error *error);

/* These make values. The texts are borrowed, and the items are copied. */
Json json_new_text(const char *text);
Json json_new_number(double number, Arena *arena);
/* Items that are null are left out. */
Json json_new_holder(JsonType type, const Json *items, size_t count, Arena *arena);

static inline Json json_keyed(const char *key, Json value) {
    value.key = key;
    return value;
}

#define JSON_NEW_OBJECT(arena, ...)                                                                \
    json_new_holder(JSON_OBJECT, (const Json[]){__VA_ARGS__},                                      \
                    COUNT_OF(((const Json[]){__VA_ARGS__})), arena)

/* Adds the value on one line, with `gap` after each comma and colon. */
void say_json(Bytes *text, const Json *value, const char *gap);
