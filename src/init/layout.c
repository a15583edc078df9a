/* The `levels` and `exclude` of a project file, as short as they can be. */
#include "base/path.h"
#include "init/learn.h"

/* The first folder of the path, with its slash; "" for a file that lies beside the project file. */
static const char *top_folder(Arena *arena, const char *path) {
    const char *slash = strchr(path, '/');
    return arena_text(arena, path, slash ? (size_t)(slash + 1 - path) : 0);
}

/* `in_use` holds each folder and each ending that a level which is kept has. */
static const char *widest_glob(Arena *arena, const Table *in_use, const char *path) {
    const char *ending = path_extension(path);
    if (strcmp(ending, ".json") != 0 && !table_get(in_use, ending, strlen(ending)))
        return arena_format(arena, "*%s", ending);
    for (const char *slash = path; (slash = strchr(slash, '/')); slash++)
        if (!table_get(in_use, path, (size_t)(slash + 1 - path)))
            return arena_format(arena, "%.*s/*", (int)(slash - path), path);
    return strchr(path, '/') ? path : arena_format(arena, "./%s", path);
}

void lesson_layout(Lesson *lesson, Strings *levels, Strings *exclude) {
    const Game *game = &lesson->game;
    Arena *arena = &lesson->arena;
    Table in_use = {0};
    const char *top = NULL;
    for (size_t i = 0; i < game->levels.count; i++) {
        const char *path = lesson_path(lesson, game_path_of(game, game->levels.items[i]));
        table_add(&in_use, path_extension(path), strlen(path_extension(path)));
        for (const char *slash = path; (slash = strchr(slash, '/')); slash++)
            table_add(&in_use, path, (size_t)(slash + 1 - path));
        top = !top || !strcmp(top, top_folder(arena, path)) ? top_folder(arena, path) : "";
    }
    LIST_ADD(levels, top && *top ? arena_text(arena, top, strlen(top) - 1) : ".");
    Table written = {0};
    for (size_t i = 0; top && i < lesson->left_out.count; i++) {
        const char *path = lesson_path(lesson, lesson->left_out.items[i].path);
        const char *glob = widest_glob(arena, &in_use, path);
        if (!strncmp(path, top, strlen(top)) && table_add(&written, glob, strlen(glob)))
            LIST_ADD(exclude, glob);
    }
    strings_sort(exclude);
    table_free(&written, NULL);
    table_free(&in_use, NULL);
}
