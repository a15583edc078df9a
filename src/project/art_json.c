#include "project/art_json.h"

#include "read/spec.h"

static bool read_flaws(const Json *value, Arena *arena, unsigned *flaws, Error *error) {
    Names names;
    if (!json_want_names(value, arena, &names, error))
        return false;
    for (size_t i = 0; i < names.count; i++) {
        int flaw;
        if (!words_choose(WORDS_OF(FLAW_NAMES), "check", names.items[i], &flaw, error))
            return false;
        *flaws |= 1U << flaw;
    }
    return true;
}

static bool read_files(const Json *value, Arena *arena, Exclusions *files, Error *error) {
    Names globs;
    if (!json_want_names(value, arena, &globs, error))
        return false;
    files->items = ARENA_NEW(arena, Exclusion, globs.count);
    for (; files->count < globs.count && *globs.items[files->count]; files->count++)
        files->items[files->count] = (Exclusion){globs.items[files->count], ""};
    return files->count == globs.count || FAIL(error, "one of its texts is empty");
}

/* A grid is written as it is typed, or as a scene has it. */
static bool read_key_of_a_sprite(SpriteSpec *spec, const char *key, const Json *value, Arena *arena,
                                 Error *error) {
    double numbers[2];
    if (json_is(value, JSON_STRING))
        return spec_parse_key(spec, arena_format(arena, "%s=%s", key, json_text(value)), error);
    if (json_is(value, JSON_LIST))
        return json_want_numbers(value, 2, numbers, error) &&
               spec_parse_key(spec, arena_format(arena, "%s=%gx%g", key, numbers[0], numbers[1]),
                              error);
    return json_want_number(value, numbers, error) &&
           spec_parse_key(spec, arena_format(arena, "%s=%g", key, numbers[0]), error);
}

static bool read_entry(ArtEntry *entry, const Json *json, Arena *arena, const char **path,
                       Error *error) {
    enum { FILES, WARN, IGNORE, NOTE };
    static const char *const KEYS[] = {"files", "warn",   "ignore", "note",
                                       "grid",  "margin", "spacing"};
    const char *own_path = *path;
    SpriteSpec spec;
    spec_init(&spec);
    if (!json_want_type(json, JSON_OBJECT, error))
        return false;
    FOR_EACH_MEMBER (value, json) {
        int row;
        *path = arena_format(arena, "%s.%s", own_path, value->key);
        if (!json_choose_key(WORDS_OF(KEYS), value->key, &row, error) ||
            (row == FILES && !read_files(value, arena, &entry->files, error)) ||
            (row == WARN && !read_flaws(value, arena, &entry->settings.warned, error)) ||
            (row == IGNORE && !read_flaws(value, arena, &entry->settings.ignored, error)) ||
            (row > NOTE && !read_key_of_a_sprite(&spec, value->key, value, arena, error)))
            return false;
    }
    *path = own_path;
    entry->settings.grid = spec.asset.slicing;
    return spec_validate(&spec, error) &&
           (entry->files.count || FAIL(error, "it needs files, as in \"files\": \"art/*.png\""));
}

bool art_from_json(Art *art, const Json *list, Arena *arena, const char **culprit, Error *error) {
    *culprit = "art";
    bool ok = !list || json_want_type(list, JSON_LIST, error);
    art->count = json_count(list);
    art->entries = ARENA_NEW(arena, ArtEntry, art->count);
    for (size_t i = 0; ok && i < art->count; i++) {
        *culprit = arena_format(arena, "art[%zu]", i);
        ok = read_entry(&art->entries[i], json_item(list, i), arena, culprit, error);
    }
    return ok || FAIL_WITHIN(error, "%.200s", *culprit);
}
