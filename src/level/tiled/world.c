#include "level/tiled/world.h"

#include "base/folder.h"
#include "base/path.h"
#include "read/json.h"

#include <ctype.h>
#include <string.h>

/*
 * Tiled's patterns are Perl's regular expressions, for which no library is on every platform. Only
 * the few forms that pick numbers out of file names are read, and every other one is refused.
 */
static const char FORMS_READ[] =
    "plain and escaped characters, . \\d \\w and classes such as [a-z_], each with one "
    "of ? * + if wanted, plain groups, a first ^ and a last $";

/* What one character of a name must be. */
typedef struct Step {
    const char *literal; /* if NULL, the next two decide */
    bool members[128], is_inverted;
    bool optional, repeats;
} Step;

typedef struct Pattern {
    LIST(Step) steps;
    bool from_start, to_end;
} Pattern;

/* The bytes of the UTF-8 character that starts here. */
static size_t character_size(const char *text) {
    size_t size = 1;
    while (*text && (text[size] & 0xc0) == 0x80)
        size++;
    return size;
}

/* Adds \d, \w or an escaped sign. False for any other escape. */
static bool add_escaped(Step *step, char escape) {
    for (int c = 1; c < 128; c++)
        step->members[c] |= (escape == 'd' && isdigit(c)) ||
                            (escape == 'w' && (isalnum(c) || c == '_')) ||
                            (escape == c && ispunct(c));
    return escape == 'd' || escape == 'w' || ispunct((unsigned char)escape);
}

static bool is_class_member(char c) {
    return c >= ' ' && c < 127 && !strchr("[]\\", c);
}

/* Returns where the class ends, or NULL if it holds a form that is not read. */
static const char *take_class(const char *at, Step *step) {
    step->is_inverted = *at == '^';
    at += step->is_inverted;
    do {
        if (*at == '\\' && add_escaped(step, at[1])) {
            at += 2;
            continue;
        }
        if (!is_class_member(*at))
            return NULL;
        const char *last = at[1] == '-' && at[2] != ']' ? at + 2 : at;
        if (!is_class_member(*last) || *last < *at)
            return NULL;
        for (int c = (unsigned char)*at; c <= *last; c++)
            step->members[c] = true;
        at = last + 1;
    } while (*at != ']');
    return at + 1;
}

/* Returns where the step's character or class ends, or NULL if none that is read starts here. */
static const char *take_character(const char *at, Step *step) {
    if (*at == '[')
        return take_class(at + 1, step);
    if (*at == '\\' && add_escaped(step, at[1]))
        return at + 2;
    step->is_inverted = *at == '.';
    if (*at == '.')
        return at + 1;
    unsigned char first = (unsigned char)*at;
    bool is_plain = isalnum(first) || first >= 0x80 || strchr(" !\"#%&',-/:;<=>@_`~", first);
    bool is_escaped = first == '\\' && at[1] == ' ';
    if (!is_plain && !is_escaped)
        return NULL;
    step->literal = at + is_escaped;
    return step->literal + character_size(step->literal);
}

static bool read_pattern(Pattern *pattern, const char *text, Error *error) {
    pattern->from_start = *text == '^';
    size_t open_groups = 0;
    for (const char *at = text + pattern->from_start; *at;) {
        if (*at == '(') {
            open_groups++;
            at++;
        } else if (*at == ')' && open_groups) {
            open_groups--;
            at++;
        } else if (!strcmp(at, "$")) {
            pattern->to_end = true;
            at++;
        } else {
            Step step = {0};
            const char *end = take_character(at, &step);
            if (!end)
                return FAIL(error,
                            "the pattern '%.200s' is not read from '%.200s' on; name the folder "
                            "instead, or use only %s",
                            text, at, FORMS_READ);
            step.optional = *end == '?' || *end == '*';
            step.repeats = *end == '+' || *end == '*';
            LIST_ADD(&pattern->steps, step);
            at = end + (step.optional || step.repeats);
        }
    }
    return !open_groups || FAIL(error, "the pattern '%.200s' leaves a group open", text);
}

static bool step_fits(const Step *step, const char *character) {
    if (!*character)
        return false;
    if (step->literal)
        return !strncmp(step->literal, character, character_size(step->literal));
    unsigned char first = (unsigned char)*character;
    return (first < 128 && step->members[first]) != step->is_inverted;
}

/* `ends` marks each place in the name at which the steps so far can end. */
static bool pattern_finds(const Pattern *pattern, const char *name) {
    size_t length = strlen(name);
    bool *ends = must_allocate_zeros(length + 1, sizeof *ends);
    for (size_t i = 0; i <= length; i += character_size(name + i))
        ends[i] = i == 0 || !pattern->from_start;
    for (size_t k = 0; k < pattern->steps.count; k++) {
        const Step *step = &pattern->steps.items[k];
        bool reached = false;
        for (size_t i = 0; i <= length; i += character_size(name + i)) {
            bool started = ends[i];
            ends[i] = reached || (started && step->optional);
            reached = (started || (reached && step->repeats)) && step_fits(step, name + i);
        }
    }
    bool found = ends[length] || (!pattern->to_end && memchr(ends, true, length));
    free(ends);
    return found;
}

static int64_t whole_member(const Json *object, const char *key, double fallback) {
    const Json *member = json_get(object, key);
    return (int64_t)fmax(INT32_MIN, fmin(member ? json_number(member) : fallback, INT32_MAX));
}

/* A pattern's two groups capture a map's column and row, which are taken to be the last two numbers
 * of its name. */
static SpritehitPixel place_by_name(const Json *pattern, const char *name, bool are_signed) {
    int64_t numbers[2] = {0};
    for (const char *at = name; *(at += strcspn(at, "0123456789"));
         at += strspn(at, "0123456789")) {
        numbers[0] = numbers[1];
        numbers[1] = (int64_t)fmin(strtod(at, NULL), INT16_MAX) *
                     (are_signed && at > name && at[-1] == '-' ? -1 : 1);
    }
    return (SpritehitPixel){
        numbers[0] * whole_member(pattern, "multiplierX", 1) + whole_member(pattern, "offsetX", 0),
        numbers[1] * whole_member(pattern, "multiplierY", 1) + whole_member(pattern, "offsetY", 0)};
}

static bool add_matches(const Json *item, const char *text, const char *world, Arena *arena,
                        LevelFiles *maps, Error *error) {
    const char *folder = path_folder(arena, world);
    Pattern pattern = {0};
    Strings names = {0};
    bool ok = read_pattern(&pattern, text, error) && folder_list(folder, arena, &names, error);
    for (size_t i = 0; ok && i < names.count; i++)
        if (pattern_finds(&pattern, names.items[i]))
            LIST_ADD(maps, (LevelFile){path_join(arena, folder, names.items[i]),
                                       .in_world = {world, place_by_name(item, names.items[i],
                                                                         strstr(text, "-?"))}});
    free(names.items);
    free(pattern.steps.items);
    return ok;
}

static bool list_maps(const Json *root, const char *path, Files *files, Arena *arena,
                      LevelFiles *maps, Error *error) {
    const char *folder = path_folder(arena, path);
    const char *text;
    FOR_EACH_ITEM (item, json_get(root, "maps")) {
        if (!json_want_text(json_get(item, "fileName"), arena, &text, error) ||
            !(text = files_find(files, arena, folder, text, error)))
            return FAIL_WITHIN(error, "maps[%zu].fileName", JSON_INDEX(item));
        LIST_ADD(maps, (LevelFile){text, .in_world = {path,
                                                      {whole_member(item, "x", 0),
                                                       whole_member(item, "y", 0)}}});
    }
    FOR_EACH_ITEM (item, json_get(root, "patterns")) {
        if (!json_want_text(json_get(item, "regexp"), arena, &text, error) ||
            !add_matches(item, text, path, arena, maps, error))
            return FAIL_WITHIN(error, "patterns[%zu].regexp", JSON_INDEX(item));
    }
    return true;
}

bool world_list_maps(const char *path, Files *files, Arena *arena, LevelFiles *maps, Error *error) {
    const Json *root = json_read(files, path, JSON_STRICT, arena, error);
    return root && list_maps(root, path, files, arena, maps, error);
}
