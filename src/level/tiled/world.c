#include "level/tiled/world.h"

#include "base/number.h"
#include "base/path.h"
#include "base/walk.h"
#include "read/json.h"

#include <ctype.h>
#include <string.h>

static bool is_escaped_class(char escape, char c) {
    return escape == 'd'   ? is_digit(c)
           : escape == 'w' ? isalnum((unsigned char)c) || c == '_'
                           : escape == c;
}

/* The end of the one-character pattern that starts here. Sets whether `c` fits it. */
static const char *take_atom(const char *at, char c, bool *fits) {
    if (*at == '\\' && at[1]) {
        *fits = is_escaped_class(at[1], c);
        return at + 2;
    }
    *fits = *at == '.' || *at == c;
    if (*at != '[')
        return at + 1;
    bool inverted = *++at == '^';
    bool any = false;
    for (at += inverted; *at && *at != ']'; at++) {
        if (*at == '\\' && at[1]) {
            any |= is_escaped_class(*++at, c);
        } else if (at[1] == '-' && at[2] && at[2] != ']') {
            any |= c >= at[0] && c <= at[2];
            at += 2;
        } else {
            any |= c == *at;
        }
    }
    *fits = any != inverted;
    return at + (*at == ']');
}

/* The regular expressions that pick numbers out of file names. `ends` marks how far it can have
 * got. */
static bool pattern_finds(const char *pattern, const char *name) {
    size_t length = strlen(name);
    bool *ends = memset(must_allocate(length + 1), *pattern != '^', length + 1);
    ends[0] = true;
    for (const char *at = pattern + (*pattern == '^'); *(at += strspn(at, "()"));) {
        bool fits;
        const char *after = take_atom(at, 0, &fits);
        bool repeats = *after == '*' || *after == '+';
        bool optional = *after == '*' || *after == '?';
        bool reached = false;
        for (size_t i = 0; i <= length; i++) {
            bool started = ends[i];
            ends[i] = *at == '$' ? started && i == length : reached || (started && optional);
            take_atom(at, name[i], &fits);
            reached = fits && (started || (reached && repeats));
        }
        at = after + strspn(after, "*+?");
    }
    bool found = memchr(ends, true, length + 1);
    free(ends);
    return found;
}

static bool add_matches(const char *pattern, const char *folder, Arena *arena, Strings *maps,
                        Error *error) {
    static const char *const UNREAD[] = {"|",   "{",   "(?",  ")?",  ")*", ")+",
                                         "\\s", "\\S", "\\D", "\\W", "\\b"};
    for (size_t i = 0; i < COUNT_OF(UNREAD); i++)
        if (strstr(pattern, UNREAD[i]))
            return FAIL(error, "'%s' is not read in the pattern '%.200s'; name the folder instead",
                        UNREAD[i], pattern);
    Strings names = {0};
    bool ok = folder_list(folder, arena, &names, error);
    for (size_t i = 0; ok && i < names.count; i++)
        if (pattern_finds(pattern, names.items[i]))
            LIST_ADD(maps, path_join(arena, folder, names.items[i]));
    free(names.items);
    return ok;
}

static bool list_maps(const json_t *root, const char *path, Files *files, Arena *arena,
                      Strings *maps, Error *error) {
    const char *folder = path_folder(arena, path);
    const char *text;
    size_t i;
    const json_t *item;
    json_array_foreach(json_object_get(root, "maps"), i, item) {
        if (!json_want_text(json_object_get(item, "fileName"), arena, &text, error) ||
            !(text = files_find(files, arena, folder, text, error)))
            return FAIL_WITHIN(error, "maps[%zu].fileName", i);
        LIST_ADD(maps, text);
    }
    json_array_foreach(json_object_get(root, "patterns"), i, item) {
        if (!json_want_text(json_object_get(item, "regexp"), arena, &text, error) ||
            !add_matches(text, folder, arena, maps, error))
            return FAIL_WITHIN(error, "patterns[%zu].regexp", i);
    }
    return true;
}

bool world_list_maps(const char *path, Files *files, Arena *arena, Strings *maps, Error *error) {
    json_t *root = json_read_foreign(files, path, NULL, error);
    bool ok = root && list_maps(root, path, files, arena, maps, error);
    json_decref(root);
    return ok;
}
