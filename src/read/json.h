/* JSON through jansson, with our limits, and with errors that name the place. */
#pragma once

#include "base/names.h"
#include "read/document.h"

#include <jansson.h>

typedef LIST(long) Lines;

/* jansson keeps no lines, so these are found apart: where each item of these two lists starts. */
typedef struct JsonLines {
    Lines sprites, rules;
    Lines objects; /* and where every object does, in the order of the text */
} JsonLines;

/*
 * Both return a value for json_decref, in which every number is a real; or NULL, with the line in
 * error->line. The first is for other tools' files. The second, for ours, refuses a repeated key
 * anywhere but under "meta"; `lines` may be NULL.
 */
json_t *json_parse_foreign(const Document *document, Error *error);
json_t *json_parse_own(Document *document, JsonLines *lines, Error *error);

/* Reads a whole file, and parses it as json_parse_foreign does. `lines` may be NULL. */
json_t *json_read_foreign(Files *files, const char *path, JsonLines *lines, Error *error);

static inline void json_lines_free(JsonLines *lines) {
    free(lines->sprites.items);
    free(lines->rules.items);
    free(lines->objects.items);
}

/* Notes its line in each object that has this key, for json_line to give. That is 0 for others. */
void json_note_lines(json_t *root, const JsonLines *lines, const char *key);
long json_line(const json_t *object);

#define JSON_LINE_KEY "#line"

/* The text of a member of the document's own object, as it was written; or NULL. */
const char *json_member_text(const Document *document, const char *quoted_key, Arena *arena);

/* The line of a value such as "game.doors[1].to", or else of the last step towards it that is
 * there. */
long json_line_of_path(const Document *document, const char *path);

/* The first key, quoted, that is repeated within an object that stands under this key; or NULL. */
const char *json_repeated_key(const Document *document, const char *quoted_key, Arena *arena);

static inline long line_of_item(const Lines *lines, size_t index) {
    return index < lines->count ? lines->items[index] : 0;
}

/* Each fails with what it wanted and what it found. */
bool json_want_type(const json_t *value, json_type type, Error *error);
bool json_want_text(const json_t *value, Arena *arena, const char **text, Error *error);
bool json_want_number(const json_t *value, double *number, Error *error);
bool json_want_whole(const json_t *value, int64_t least, int64_t most, int64_t *whole,
                     Error *error);
bool json_want_bool(const json_t *value, bool *flag, Error *error);
bool json_want_numbers(const json_t *value, size_t count, double *numbers, Error *error);
bool json_want_word(const json_t *value, Words words, const char *what, int *row, Error *error);

typedef struct Names {
    const char **items;
    size_t count;
} Names;

/* One text, or a list of them. */
bool json_want_names(const json_t *value, Arena *arena, Names *names, Error *error);

/* The row of a key that is spelled exactly so, or -1. */
int json_find_key(Words keys, const char *key);
/* As json_find_key, but an unknown key is an error that lists the valid ones. */
bool json_choose_key(Words keys, const char *key, int *row, Error *error);
bool json_only_keys(json_t *object, Words keys, Error *error);
