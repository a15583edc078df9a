/* A sprite as it is typed. */
#include "base/number.h"
#include "base/path.h"
#include "read/document.h"
#include "read/keys.h"
#include "read/shapes.h"

#include <ctype.h>
#include <string.h>

static bool starts_placement(const char *text) {
    double x;
    const char *end = number_scan(text, &x);
    if (end)
        return *end == ',';
    size_t length = strcspn(text, "=@");
    return text[length] == '=' && words_find(WORDS_OF(KEYS), text, length) >= 0;
}

static const char *find_placement(const char *text) {
    const char *found = NULL;
    for (const char *at = text; (at = strchr(at, '@')); at++)
        if (starts_placement(at + 1))
            found = at;
    return found;
}

/* False unless the whole text is numbers, parted by the first of these separators. */
static bool scan_numbers(const char *text, const char *separators, KeyValue *value) {
    *value = (KeyValue){0};
    while ((text = number_scan(text, &value->numbers[value->count++])) && *text)
        if (!*separators || tolower((unsigned char)*text++) != *separators++)
            return false;
    return text;
}

bool spec_parse_key(SpriteSpec *spec, char *item, Error *error) {
    char *text = item + strcspn(item, "=");
    if (*text)
        *text++ = '\0';
    if (number_scan(item, &(double){0}))
        return FAIL(
            error,
            "'%.80s' is no key; a comma starts the next key, so separate the numbers of one by : or x, as in scale=2:3",
            item);
    if (strchr(text, '#') && strchr(text, '#') > text + strspn(text, " "))
        return FAIL(error, "#FRAME goes before the @, as in run.png#5@0,0");
    if (!strcasecmp(text_trim(item), "frame"))
        return FAIL(error,
                    "frame is no key; a frame goes before the @, as in run.png#5@0,0,grid=32x32");
    int key;
    if (!words_choose(WORDS_OF(KEYS), "key", text_trim(item), &key, error))
        return false;
    const KeyRow *row = &KEYS[key];
    text = text_trim(text);
    KeyValue value;
    if (!row->separators || !scan_numbers(text, row->separators, &value))
        value = (KeyValue){.word = text};
    if (!key_accepts((Key)key, &value))
        return FAIL(error, "%s: '%.80s' is not valid; write it as %s=%s, with finite numbers",
                    row->name, text, row->name, row->typed_form);
    if (key == KEY_CROP) {
        const double *typed = value.numbers;
        value = (KeyValue){.numbers = {typed[2], typed[3], typed[0], typed[1]}, .count = 4};
    }
    return key_set(spec, (Key)key, &value, error) || FAIL_WITHIN(error, "%s", row->name);
}

static char *next_item(char **rest) {
    char *item = *rest;
    char *comma = strchr(item, ',');
    *rest = comma ? comma + 1 : NULL;
    if (comma)
        *comma = '\0';
    return item;
}

static bool parse_placement(SpriteSpec *spec, char *rest, Error *error) {
    SpritehitVector *position = &spec->placement.position;
    const char *after_x = number_scan(rest, &position->x);
    if (after_x) {
        rest += after_x + 1 - rest;
        spec->positioned = true;
        if (!number_parse(text_trim(next_item(&rest)), &position->y, error))
            return FAIL_WITHIN(error, "y");
    }
    while (rest)
        if (!spec_parse_key(spec, next_item(&rest), error))
            return false;
    return true;
}

static bool parse_points(SpriteSpec *spec, Arena *arena, const ShapeRow *row, const char *text) {
    size_t count = 1;
    for (const char *slash = text; (slash = strchr(slash, '/')); slash++)
        count++;
    SpritehitVector *points = ARENA_NEW(arena, SpritehitVector, count);
    for (size_t i = 0; i < count; i++) {
        text = number_scan(text, &points[i].x);
        text = text && *text == ':' ? number_scan(text + 1, &points[i].y) : NULL;
        if (!text || *text++ != (i + 1 < count ? '/' : '\0'))
            return false;
    }
    spec_set_points(spec, arena, shape_kind(row), points, count);
    return count >= row->least_points;
}

static bool parse_source(SpriteSpec *spec, const SpecSource *source, const char *text,
                         Error *error) {
    const char *colon = strchr(text, ':');
    int shape = colon ? words_find(WORDS_OF(SHAPES), text, (size_t)(colon - text)) : -1;
    if (shape < 0) {
        spec_set_file(spec, source, text);
        return true;
    }
    const ShapeRow *row = &SHAPES[shape];
    KeyValue size;
    if (row->sizes && scan_numbers(colon + 1, row->sizes == 2 ? "x" : "", &size) &&
        size.count == row->sizes)
        return spec_set_sized_shape(spec, source->arena, shape_kind(row),
                                    (SpritehitVector){size.numbers[0], size.numbers[1]}, error);
    return (!row->sizes && parse_points(spec, source->arena, row, colon + 1)) ||
           FAIL(error, "write this shape as %s:%s@X,Y, with finite numbers", row->name,
                row->typed_form);
}

bool spec_parse(SpriteSpec *spec, const SpecSource *source, const char *text, Error *error) {
    spec_init(spec);
    spec->label = text;
    const char *at = find_placement(text);
    const char *name = at ? arena_text(source->arena, text, (size_t)(at - text)) : text;
    return (parse_source(spec, source, name, error) &&
            (!at || parse_placement(spec, arena_string(source->arena, at + 1), error)) &&
            spec_validate(spec, error) &&
            /* Files that hold such an origin must go on opening. */
            (source->access == INPUT_FILES_ONLY || spec_origin_is_likely(spec, error))) ||
           FAIL_WITHIN(error, "%s", text);
}

/* The length of the file's name in a text such as "ship.png:10,20" or "ship.png+10+20"; else 0. */
static size_t file_before_numbers(const char *text) {
    Arena arena = {0};
    const char *extension = strchr(path_base_name(text), '.');
    size_t length = extension ? (size_t)(extension - text) + strcspn(extension, ":,+=( ") : 0;
    bool is_one = length && strpbrk(text + length, "0123456789") &&
                  file_stamp(arena_text(&arena, text, length), &(FileStamp){0});
    arena_free(&arena);
    return is_one ? length : 0;
}

void spec_hint_at_placement(const SpriteSpec *spec, Error *error) {
    const char *path = spec->asset.path;
    if (path_exists(path))
        return;
    const char *name = path_base_name(path);
    const char *at = strrchr(name, '@');
    const char *dot = strchr(name, '.');
    KeyValue size;
    if (at && dot && dot < at) {
        error_append(
            error, "; '%.80s' is no placement, which is @X,Y or @KEY=VALUE with a key from: ", at);
        words_append(WORDS_OF(KEYS), error);
    } else if (scan_numbers(name, "x", &size) && size.count == 2) {
        error_append(error, "; for a rectangle, write rect:%s", name);
    } else if (file_before_numbers(path)) {
        error_append(error, "; to place it, write %.*s@X,Y", (int)file_before_numbers(path), path);
    }
}
