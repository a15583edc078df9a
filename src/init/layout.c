/* The `levels` and `exclude` of a project file, as short as they can be. */
#include "base/path.h"
#include "init/learn.h"

/* The first folder of the path, with its slash; "" for a file that lies beside the project file. */
static const char *top_folder(Arena *arena, const char *path) {
    const char *slash = strchr(path, '/');
    return arena_text(arena, path, slash ? (size_t)(slash + 1 - path) : 0);
}

static bool spares_the_levels(Lesson *lesson, const char *glob) {
    const Game *game = &lesson->game;
    const Exclusions alone = {&(Exclusion){glob, lesson->folder}, 1, 0};
    for (size_t i = 0; i < game->levels.count; i++)
        if (is_excluded(&alone, game_path_of(game, game->levels.items[i])))
            return false;
    return true;
}

const char *lesson_glob_for(Lesson *lesson, const char *path) {
    char *glob = arena_format(&lesson->arena, "%s%s", strchr(path, '/') ? "" : "./", path);
    json_t *as_text = json_string(glob);
    /* A name that is not UTF-8 cannot stand in a JSON file. */
    for (char *at = glob; !as_text && *at; at++)
        if ((unsigned char)*at > 127)
            *at = '?';
    json_decref(as_text);
    return glob;
}

/* `verdicts` remembers the globs that were tried, since many files lie in one folder. */
static bool is_harmless(Lesson *lesson, Table *verdicts, const char *glob) {
    void **verdict = table_slot(verdicts, glob, strlen(glob));
    if (!*verdict)
        *verdict =
            arena_copy(&lesson->arena, &(bool){spares_the_levels(lesson, glob)}, sizeof(bool));
    return *(const bool *)*verdict;
}

static const char *widest_glob(Lesson *lesson, Table *verdicts, const char *path) {
    const char *glob = arena_format(&lesson->arena, "*%s", path_extension(path));
    if (!ends_in_any(path, ".json") && is_harmless(lesson, verdicts, glob))
        return glob;
    for (const char *slash = path; (slash = strchr(slash, '/')); slash++) {
        glob = lesson_glob_for(lesson,
                               arena_format(&lesson->arena, "%.*s/*", (int)(slash - path), path));
        if (is_harmless(lesson, verdicts, glob))
            return glob;
    }
    return lesson_glob_for(lesson, path);
}

void lesson_layout(Lesson *lesson, Strings *levels, Strings *exclude) {
    const Game *game = &lesson->game;
    Arena *arena = &lesson->arena;
    Table verdicts = {0};
    const char *top = NULL;
    for (size_t i = 0; i < game->levels.count; i++) {
        const char *path = lesson_path(lesson, game_path_of(game, game->levels.items[i]));
        top = !top || !strcmp(top, top_folder(arena, path)) ? top_folder(arena, path) : "";
    }
    LIST_ADD(levels, top && *top ? arena_text(arena, top, strlen(top) - 1) : ".");
    Table written = {0};
    for (size_t i = 0; top && i < lesson->left_out.count; i++) {
        const char *path = lesson_path(lesson, lesson->left_out.items[i].path);
        const char *glob = widest_glob(lesson, &verdicts, path);
        if (!strncmp(path, top, strlen(top)) && table_add(&written, glob, strlen(glob)))
            LIST_ADD(exclude, glob);
    }
    strings_sort(exclude);
    table_free(&written, NULL);
    table_free(&verdicts, NULL);
}
