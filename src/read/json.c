#include "read/json.h"

#include "base/number.h"
#include "base/table.h"

#include <string.h>

enum { TREE_LIMIT_MIB = 900, ROOM_FOR_A_MEMBER = 640 };

/* A quick pass over the text's brackets and strings. It leaves syntax errors to jansson. */
typedef struct Skim {
    char *at, *end;
    long line;
    int depth;
    const char *string; /* the last one passed, from its opening quote */
} Skim;

/* Passes a string or one other character that is not blank, and returns its first. 0 at the end. */
static char skim_next(Skim *skim) {
    while (skim->at < skim->end) {
        char c = *skim->at++;
        skim->line += c == '\n';
        skim->depth += (c == '[' || c == '{') - (c == ']' || c == '}');
        if (c == '"') {
            skim->string = skim->at - 1;
            while (skim->at < skim->end && *skim->at != '"')
                skim->at += *skim->at == '\\' ? 2 : 1;
            skim->at++;
        }
        if ((unsigned char)c > ' ')
            return c;
    }
    return 0;
}

static Skim skim_of(const Document *document) {
    return (Skim){document->text, document->text + document->size, 1, 0, ""};
}

static bool passed_key(const Skim *skim, const char *quoted) {
    return !strncmp(skim->string, quoted, strlen(quoted));
}

/* What jansson will take for the value that this character starts or ends, in bytes. */
static int cost_of(char c) {
    return c == '{' ? 240 : c == '[' ? 128 : c == ':' ? 80 : c == ',' ? 48 : c == '"' ? 48 : 0;
}

static bool survey(const Document *document, JsonLines *lines, Error *error) {
    Skim skim = skim_of(document);
    Lines *list = NULL;
    bool item_follows = false;
    int64_t room = (int64_t)TREE_LIMIT_MIB << 20;
    for (char c; (c = skim_next(&skim));) {
        if (skim.depth > MAX_NESTING) {
            (void)FAIL_TOO_DEEP(error);
            error->line = skim.line;
            return false;
        }
        /* The members of sprites and rules are the job itself, which has its own limits. */
        room += list && skim.depth == 3 && c == ':' ? ROOM_FOR_A_MEMBER : 0;
        if ((room -= cost_of(c)) < 0) {
            error_set(error, "it holds so many values that they are past the limit of %d MiB",
                      TREE_LIMIT_MIB);
            error->line = skim.line;
            return false;
        }
        if (lines && c == '{')
            LIST_ADD(&lines->objects, skim.line);
        if (item_follows)
            LIST_ADD(list, skim.line);
        if (lines && c == ':' && skim.depth == 1)
            list = passed_key(&skim, "\"sprites\"") ? &lines->sprites
                   : passed_key(&skim, "\"rules\"") ? &lines->rules
                                                    : NULL;
        item_follows = list && skim.depth == 2 && (c == '[' || c == ',');
    }
    return true;
}

static void note_lines(json_t *value, const Lines *lines, size_t *objects, const char *key) {
    long line = json_is_object(value) ? line_of_item(lines, (*objects)++) : 0;
    for (size_t i = 0; i < json_array_size(value); i++)
        note_lines(json_array_get(value, i), lines, objects, key);
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at))
        note_lines(json_object_iter_value(at), lines, objects, key);
    if (json_object_get(value, key))
        json_object_set_new_nocheck(value, JSON_LINE_KEY, json_real((double)line));
}

void json_note_lines(json_t *root, const JsonLines *lines, const char *key) {
    note_lines(root, &lines->objects, &(size_t){0}, key);
}

long json_line(const json_t *object) {
    double line = json_number_value(json_object_get(object, JSON_LINE_KEY));
    return line > 0 && line < INT32_MAX ? (long)line : 0;
}

const char *json_member_text(const Document *document, const char *quoted_key, Arena *arena) {
    Skim skim = skim_of(document);
    char c;
    while ((c = skim_next(&skim)) &&
           !(c == ':' && skim.depth == 1 && passed_key(&skim, quoted_key)))
        continue;
    if (!c)
        return NULL;
    char *text = arena_allocate(arena, document->size);
    for (char *end = text;
         (c = skim_next(&skim)) && skim.depth && !(c == ',' && skim.depth == 1);) {
        const char *start = c == '"' ? skim.string : skim.at - 1;
        memcpy(end, start, (size_t)(skim.at - start));
        end += skim.at - start;
    }
    return text;
}

/* Each of these two moves into a member or an item of the value that starts next. False if it has
 * none. */
static bool skim_to_member(Skim *skim, const char *key, size_t length) {
    int depth = skim->depth + 1;
    for (char c; (c = skim_next(skim)) && skim->depth >= depth;)
        if (c == ':' && skim->depth == depth && !strncmp(skim->string + 1, key, length) &&
            skim->string[1 + length] == '"')
            return true;
    return false;
}

static bool skim_to_item(Skim *skim, long index) {
    int depth = skim->depth + 1;
    for (char c; (c = skim_next(skim)) && skim->depth >= depth;) {
        index -= c == ',' && skim->depth == depth;
        if (index <= 0)
            return true;
    }
    return false;
}

long json_line_of_path(const Document *document, const char *path) {
    Skim skim = skim_of(document);
    long line = 1;
    for (size_t length; *path; path += length + (path[length] == '.')) {
        length = 1 + strcspn(path + 1, ".[");
        if (*path == '[' ? !skim_to_item(&skim, strtol(path + 1, NULL, 10))
                         : !skim_to_member(&skim, path, length))
            break;
        Skim ahead = skim;
        if (*path == '[')
            skim_next(&ahead);
        line = ahead.line;
    }
    return line;
}

const char *json_repeated_key(const Document *document, const char *quoted_key, Arena *arena) {
    Skim skim = skim_of(document);
    Table seen = {0};
    const char *repeated = NULL;
    size_t length = 0;
    int depth = 0; /* of the keys to watch */
    for (char c; !repeated && (c = skim_next(&skim));) {
        length = c == '"' ? (size_t)(skim.at - skim.string) : length;
        depth = skim.depth < depth && (c == '}' || c == ']' || c == ',') ? 0 : depth;
        if (c == ':' && !depth && passed_key(&skim, quoted_key))
            depth = skim.depth + 1;
        else if (c == ':' && skim.depth == depth && !table_add(&seen, skim.string, length))
            repeated = arena_text(arena, skim.string, length);
    }
    table_free(&seen, NULL);
    return repeated;
}

/* Turns every "meta" value of a valid text into 0, keeping the lines. */
static void blank_meta(Document *document) {
    Skim skim = skim_of(document);
    for (char c; (c = skim_next(&skim));) {
        if (c != ':' || !passed_key(&skim, "\"meta\""))
            continue;
        int depth = skim.depth;
        skim_next(&skim);
        if (skim.depth == depth)
            continue;
        char *start = skim.at - 1;
        while (skim.depth > depth && skim_next(&skim))
            continue;
        for (char *at = start; at < skim.at; at++)
            *at = *at == '\n' ? '\n' : ' ';
        *start = '0';
    }
}

static json_t *parse(const Document *document, size_t flags, bool *repeats, Error *error) {
    json_error_t problem;
    json_t *value =
        json_loadb(document->text, document->size, flags | JSON_DECODE_INT_AS_REAL, &problem);
    if (value)
        return value;
    *repeats = json_error_code(&problem) == json_error_duplicate_key;
    if (json_error_code(&problem) == json_error_invalid_utf8)
        error_set(error, "invalid JSON: it is not UTF-8 (%s)", problem.text);
    else if (json_error_code(&problem) == json_error_null_character ||
             json_error_code(&problem) == json_error_null_byte_in_key)
        error_set(error, "invalid JSON: a text holds the character \\u0000");
    else
        error_set(error, "invalid JSON: %s", problem.text);
    error->line = problem.line > 0 ? problem.line : 0;
    return NULL;
}

json_t *json_parse_foreign(const Document *document, Error *error) {
    bool repeats;
    return survey(document, NULL, error) ? parse(document, 0, &repeats, error) : NULL;
}

json_t *json_read_foreign(Files *files, const char *path, JsonLines *lines, Error *error) {
    Input input;
    if (!input_open(&input, files, path, INPUT_FILES_ONLY, error))
        return NULL;
    outside_note_text(&files->outside, path);
    Document document;
    json_t *root = document_load(&document, &input, error) && survey(&document, lines, error)
                       ? parse(&document, 0, &(bool){0}, error)
                       : NULL;
    input_close(&input);
    return root;
}

json_t *json_parse_own(Document *document, JsonLines *lines, Error *error) {
    bool repeats = false;
    json_t *value = survey(document, lines, error)
                        ? parse(document, JSON_REJECT_DUPLICATES, &repeats, error)
                        : NULL;
    if (!repeats || !(value = parse(document, 0, &repeats, error)))
        return value;
    json_decref(value);
    blank_meta(document);
    return parse(document, JSON_REJECT_DUPLICATES, &repeats, error);
}

static const char *type_name(json_type type) {
    static const char *const NAMES[] = {
        [JSON_OBJECT] = "an object",    [JSON_ARRAY] = "a list",  [JSON_STRING] = "a string",
        [JSON_INTEGER] = "a number",    [JSON_REAL] = "a number", [JSON_TRUE] = "true or false",
        [JSON_FALSE] = "true or false", [JSON_NULL] = "null",
    };
    return NAMES[type];
}

bool json_want_type(const json_t *value, json_type type, Error *error) {
    if (!value)
        return FAIL(error, "is missing; it must be %s", type_name(type));
    return json_typeof(value) == type ||
           FAIL(error, "must be %s, not %s", type_name(type), type_name(json_typeof(value)));
}

bool json_want_text(const json_t *value, Arena *arena, const char **text, Error *error) {
    if (!json_want_type(value, JSON_STRING, error))
        return false;
    *text = arena_string(arena, json_string_value(value));
    return true;
}

bool json_want_number(const json_t *value, double *number, Error *error) {
    *number = json_number_value(value);
    return json_want_type(value, JSON_REAL, error);
}

bool json_want_whole(const json_t *value, int64_t least, int64_t most, int64_t *whole,
                     Error *error) {
    double number;
    return json_want_number(value, &number, error) &&
           number_to_whole(number, least, most, whole, error);
}

bool json_want_bool(const json_t *value, bool *flag, Error *error) {
    *flag = json_is_true(value);
    return *flag || json_want_type(value, JSON_FALSE, error);
}

bool json_want_numbers(const json_t *value, size_t count, double *numbers, Error *error) {
    bool ok = json_array_size(value) == count;
    for (size_t i = 0; ok && i < count; i++)
        ok = json_want_number(json_array_get(value, i), &numbers[i], error);
    return ok || FAIL(error, "must be a list of %zu numbers", count);
}

bool json_want_word(const json_t *value, Words words, const char *what, int *row, Error *error) {
    return json_want_type(value, JSON_STRING, error) &&
           words_choose(words, what, json_string_value(value), row, error);
}

bool json_want_names(const json_t *value, Arena *arena, Names *names, Error *error) {
    names->count = json_is_array(value) ? json_array_size(value) : 1;
    names->items = ARENA_NEW(arena, const char *, names->count);
    for (size_t i = 0; i < names->count; i++)
        if (!json_want_text(json_is_array(value) ? json_array_get(value, i) : value, arena,
                            &names->items[i], error))
            return FAIL(error, "must be a string or a list of strings");
    return true;
}

int json_find_key(Words keys, const char *key) {
    int row = words_find(keys, key, strlen(key));
    return row >= 0 && !strcmp(words_at(keys, (size_t)row), key) ? row : -1;
}

bool json_choose_key(Words keys, const char *key, int *row, Error *error) {
    *row = json_find_key(keys, key);
    if (*row >= 0)
        return true;
    error_set(error, "unknown key '%.80s'; valid: ", key);
    words_append(keys, error);
    return false;
}

bool json_only_keys(json_t *object, Words keys, Error *error) {
    const char *key;
    json_t *value;
    int row;
    json_object_foreach(object, key, value) {
        if (!json_choose_key(keys, key, &row, error))
            return false;
    }
    return true;
}
