#include "project/project.h"

#include "base/folder.h"
#include "base/path.h"

#include <strings.h>

typedef struct ProjectText {
    const RuleSource *source;
    Input input;
    Document document;
    JsonLines lines;
    json_t *root;
} ProjectText;

const char *project_owns_name(const char *path) {
    if (!strcasecmp(path_base_name(path), PROJECT_FILE))
        return "a project file";
    return strcasecmp(path_base_name(path), PROJECT_BASELINE) ? NULL : "a project's baseline";
}

const char *project_find(Arena *arena) {
    FileStamp stamp = {0};
    FileStamp below = {0};
    for (const char *folder = "";; folder = arena_format(arena, "%s../", folder), below = stamp) {
        const char *path = path_join(arena, folder, PROJECT_FILE);
        if (path_exists(path))
            return path;
        /* The root is its own parent. */
        if (system_look(path_join(arena, folder, "."), &stamp) != FILE_FOLDER ||
            is_same_file(stamp, below))
            return NULL;
    }
}

static bool fail_at_key(const ProjectText *text, const char *key, Error *error) {
    error->line = json_line_of_key(&text->document, key);
    return false;
}

static bool verify_keys(const ProjectText *text, Error *error) {
    static const char *const KEYS[] = {"spritehit", "levels", "exclude", "search",
                                       "rules",     "note",   "meta",    "$schema"};
    if (!json_want_type(text->root, JSON_OBJECT, error))
        return FAIL_WITHIN(error, "the file");
    const json_t *version = json_object_get(text->root, "spritehit");
    if (version && json_number_value(version) != PROJECT_VERSION) {
        error_set(
            error,
            "this program reads version %d of the project file, written as \"spritehit\": %d; a higher number needs a newer spritehit",
            PROJECT_VERSION, PROJECT_VERSION);
        return fail_at_key(text, "spritehit", error);
    }
    const char *key;
    json_t *value;
    json_object_foreach(text->root, key, value) {
        if (!json_choose_key(WORDS_OF(KEYS), key, &(int){0}, error))
            return fail_at_key(text, key, error);
    }
    return true;
}

static bool open_text(ProjectText *text, Error *error) {
    const RuleSource *source = text->source;
    return input_open(&text->input, source->files, source->file, INPUT_STREAMS_TOO, error) &&
           document_load(&text->document, &text->input, error) &&
           (text->root = json_parse_own(&text->document, &text->lines, error)) &&
           verify_keys(text, error);
}

static bool close_text(ProjectText *text, bool ok, Error *error) {
    json_decref(text->root);
    json_lines_free(&text->lines);
    input_close(&text->input);
    return ok || FAIL_AT(error, text->source->file, error->line);
}

static bool read_names(const ProjectText *text, const char *key, Names *names, Error *error) {
    const json_t *value = json_object_get(text->root, key);
    *names = (Names){0};
    bool ok = !value || json_want_names(value, text->source->arena, names, error);
    for (size_t i = 0; ok && i < names->count; i++)
        ok = *names->items[i] || FAIL(error, "one of its texts is empty");
    return ok || FAIL_WITHIN(error, "%s", key) || fail_at_key(text, key, error);
}

static bool read_paths(const ProjectText *text, const char *key, Strings *paths, Error *error) {
    Arena *arena = text->source->arena;
    const char *folder = path_folder(arena, text->source->file);
    Names names;
    if (!read_names(text, key, &names, error))
        return false;
    for (size_t i = 0; i < names.count; i++) {
        const char *path = path_join(arena, folder, path_tidy(arena, names.items[i]));
        size_t before = paths->count;
        expand_wildcards(*path ? path : ".", arena, paths);
        if (!path_exists(paths->items[before])) {
            error_set(error, "%s: there is no '%.400s'", key, names.items[i]);
            return fail_at_key(text, key, error);
        }
    }
    return true;
}

static bool read_lists(const ProjectText *text, ProjectLists lists, Error *error) {
    Names globs;
    if (!read_paths(text, "levels", lists.levels, error) ||
        !read_paths(text, "search", lists.search, error) ||
        !read_names(text, "exclude", &globs, error))
        return false;
    const char *folder = path_folder(text->source->arena, text->source->file);
    for (size_t i = 0; i < globs.count; i++)
        LIST_ADD(lists.exclusions, (Exclusion){globs.items[i], folder});
    if (lists.levels->count)
        return true;
    error_set(error, "levels: it must name a folder or a file, as in \"levels\": [\"maps\"]");
    return fail_at_key(text, "levels", error);
}

bool project_read_lists(ProjectLists lists, const RuleSource *source, Error *error) {
    ProjectText text = {.source = source};
    return close_text(&text, open_text(&text, error) && read_lists(&text, lists, error), error);
}

static bool read_rules(const ProjectText *text, Rules *rules, Error *error) {
    json_t *list = json_object_get(text->root, "rules");
    if (!rules_from_json(rules, text->source, list, &text->lines.rules, error))
        return error->line ? false : fail_at_key(text, "rules", error);
    return json_array_size(list) || FAIL(error, "it holds no rule") ||
           fail_at_key(text, "rules", error);
}

bool project_read_rules(Rules *rules, const RuleSource *source, Error *error) {
    ProjectText text = {.source = source};
    return close_text(&text, open_text(&text, error) && read_rules(&text, rules, error), error);
}
