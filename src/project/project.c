#include "project/project.h"

#include "base/folder.h"
#include "base/path.h"
#include "project/art_json.h"
#include "project/game_json.h"

#include <strings.h>

typedef struct ProjectText {
    const RuleSource *source;
    Input input;
    Document document;
    Arena tree;
    const Json *root;
    bool describes_a_game;
} ProjectText;

const char *project_owns_name(const char *path) {
    if (!strcasecmp(path_base_name(path), PROJECT_FILE))
        return "a project file";
    return strcasecmp(path_base_name(path), PROJECT_BASELINE) ? NULL : "a project's baseline";
}

const char *project_find(Arena *arena, const char *folder) {
    const char *here = system_real_path(arena, ".");
    for (const char *at = system_real_path(arena, folder), *below = ""; strcmp(at, below) != 0;
         below = at, at = system_real_path(arena, path_join(arena, at, ".."))) {
        const char *path = path_join(arena, at, PROJECT_FILE);
        if (path_exists(path))
            return path_relative(arena, here, path);
    }
    return NULL;
}

static bool fail_at_key(const ProjectText *text, const char *path, Error *error) {
    error->line = json_line_of_path(text->root, path);
    return false;
}

static bool verify_keys(ProjectText *text, Error *error) {
    static const char *const KEYS[] = {"spritehit", "game",  "checks", "art",  "levels", "exclude",
                                       "search",    "rules", "note",   "meta", "$schema"};
    if (!json_want_type(text->root, JSON_OBJECT, error))
        return FAIL_WITHIN(error, "the file");
    const Json *version = json_get(text->root, "spritehit");
    text->describes_a_game = json_number(version) == PROJECT_VERSION;
    if (version && !text->describes_a_game && json_number(version) != 1) {
        error_set(
            error,
            "this program reads versions 1 and %d of the project file, written as \"spritehit\": %d; a higher number needs a newer spritehit",
            PROJECT_VERSION, PROJECT_VERSION);
        return fail_at_key(text, "spritehit", error);
    }
    FOR_EACH_MEMBER (value, text->root) {
        if (!json_choose_key(WORDS_OF(KEYS), value->key, &(int){0}, error))
            return fail_at_key(text, value->key, error);
        if (!text->describes_a_game &&
            (!strcmp(value->key, "game") || !strcmp(value->key, "checks") ||
             !strcmp(value->key, "art")))
            return FAIL(error, "%s: this key needs \"spritehit\": %d", value->key,
                        PROJECT_VERSION) ||
                   fail_at_key(text, value->key, error);
    }
    return true;
}

static bool open_text(ProjectText *text, Error *error) {
    const RuleSource *source = text->source;
    return input_open(&text->input, source->files, source->file, INPUT_STREAMS_TOO, error) &&
           document_load(&text->document, &text->input, error) &&
           (text->root = json_parse_own(&text->document, &text->tree, error)) &&
           verify_keys(text, error);
}

static bool close_text(ProjectText *text, bool ok, Error *error) {
    arena_free(&text->tree);
    input_close(&text->input);
    return ok || FAIL_AT(error, text->source->file, error->line);
}

bool is_a_project_file(const char *path) {
    Files unwatched = {0};
    ProjectText text = {.source = &(RuleSource){&unwatched, .file = path}};
    Error ignored;
    bool is_one = file_stamp(path, &(FileStamp){0}) && open_text(&text, &ignored) &&
                  (text.describes_a_game || json_get(text.root, "levels"));
    close_text(&text, true, &ignored);
    return is_one;
}

static bool read_names(const ProjectText *text, const char *key, Names *names, Error *error) {
    const Json *value = json_get(text->root, key);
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

static bool read_art(const ProjectText *text, Art *art, Error *error) {
    Arena *arena = text->source->arena;
    const char *culprit;
    art->folder = path_folder(arena, text->source->file);
    if (!art_from_json(art, json_get(text->root, "art"), arena, &culprit, error))
        return fail_at_key(text, culprit, error);
    art->line = art->count ? json_line_of_path(text->root, "art") : 0;
    return true;
}

static bool read_lists(const ProjectText *text, ProjectLists lists, Error *error) {
    Names globs;
    if (!read_paths(text, "levels", lists.levels, error) ||
        !read_paths(text, "search", lists.search, error) ||
        !read_names(text, "exclude", &globs, error) || !read_art(text, lists.art, error))
        return false;
    const char *folder = path_folder(text->source->arena, text->source->file);
    for (size_t i = 0; i < globs.count; i++)
        LIST_ADD(lists.exclusions, (Exclusion){globs.items[i], folder});
    if (text->describes_a_game && !json_get(text->root, "levels"))
        LIST_ADD(lists.levels, *folder ? folder : ".");
    if (lists.levels->count)
        return true;
    error_set(error, "levels: it must name a folder or a file, as in \"levels\": [\"maps\"]");
    return fail_at_key(text, "levels", error);
}

bool project_read_lists(ProjectLists lists, const RuleSource *source, Error *error) {
    ProjectText text = {.source = source};
    return close_text(&text, open_text(&text, error) && read_lists(&text, lists, error), error);
}

static bool read_game(const ProjectText *text, Game *game, Error *error) {
    const char *culprit;
    if (!game_from_json(game, text->source, text->root, &culprit, error))
        return fail_at_key(text, culprit, error);
    game->line = json_line_of_path(text->root, "game");
    game->line_of_body = json_line_of_path(text->root, "game.body");
    for (CheckId id = 0; id < CHECK_COUNT; id++)
        game->checks[id].line = json_line_of_path(
            text->root, arena_format(text->source->arena, "checks.%s", CHECKS[id].name));
    return true;
}

static bool read_rules(const ProjectText *text, Rules *rules, Game **game, Error *error) {
    const Json *list = json_get(text->root, "rules");
    if (text->describes_a_game &&
        !read_game(text, *game = ARENA_NEW(text->source->arena, Game, 1), error))
        return false;
    if (text->describes_a_game && !list)
        return true;
    if (!rules_from_json(rules, text->source, list, error))
        return error->line ? false : fail_at_key(text, "rules", error);
    return json_count(list) || text->describes_a_game || FAIL(error, "it holds no rule") ||
           fail_at_key(text, "rules", error);
}

bool project_read_rules(Rules *rules, Game **game, const RuleSource *source, Error *error) {
    ProjectText text = {.source = source};
    return close_text(&text, open_text(&text, error) && read_rules(&text, rules, game, error),
                      error);
}
