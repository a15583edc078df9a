#include "base/outside.h"

#include "base/files.h"
#include "base/path.h"

#include <string.h>

static const char *real_folder(Arena *arena, const char *folder) {
    return path_join(arena, system_real_path(arena, path_join(arena, folder, ".")), "");
}

/* NULL if there is none. */
static const char *project_of(Arena *arena, const char *folder) {
    for (folder = real_folder(arena, folder); *folder;
         folder = path_folder(arena, arena_text(arena, folder, strlen(folder) - 1)))
        if (path_exists(path_join(arena, folder, ".git")) ||
            path_exists(path_join(arena, folder, "spritehit.json")))
            return folder;
    return NULL;
}

void outside_free(Outside *outside) {
    free(outside->inside.items);
    table_free(&outside->verdicts, NULL);
    arena_free(&outside->arena);
    *outside = (Outside){0};
}

void outside_begin_level(Outside *outside, const char *level, const Strings *search) {
    Arena *arena = &outside->arena;
    const char *folder = path_folder(arena, level);
    if (!outside->level_folder || strcmp(folder, outside->level_folder) != 0) {
        outside_free(outside);
        folder = outside->level_folder = path_folder(arena, level);
        const char *project = project_of(arena, folder);
        if (project)
            LIST_ADD(&outside->inside, project);
        for (size_t i = 0; project && i < search->count; i++)
            LIST_ADD(&outside->inside, real_folder(arena, search->items[i]));
    }
    outside->quotable = NULL;
    /* The level itself may be a link that leads outside. */
    bool is_stream = !*folder && system_is_absolute(level);
    if (!is_stream)
        outside_note_text(outside, level);
}

static bool lies_outside(Outside *outside, const char *path) {
    const char *real = system_real_path(&outside->arena, path);
    for (size_t i = 0; i < outside->inside.count; i++)
        if (!strncmp(real, outside->inside.items[i], strlen(outside->inside.items[i])))
            return false;
    return file_stamp(path, &(FileStamp){0});
}

static const char *verdict_on(Outside *outside, const char *path) {
    if (!outside->inside.count)
        return "";
    void **verdict = table_slot(&outside->verdicts, path, strlen(path));
    if (!*verdict)
        *verdict = arena_string(&outside->arena, lies_outside(outside, path) ? path : "");
    return *verdict;
}

bool outside_holds(Outside *outside, const char *path) {
    return *verdict_on(outside, path);
}

void outside_note_text(Outside *outside, const char *path) {
    if (!outside->quotable && outside_holds(outside, path))
        outside->quotable = verdict_on(outside, path);
}

bool outside_hide_cause(const Outside *outside, const char *culprit, Error *error) {
    if (outside->quotable)
        culprit = outside->quotable;
    if (culprit)
        error_set(error,
                  "the cause of this error is not shown, as it could quote %s, which lies outside "
                  "the project; to see it, name that file's folder with --search",
                  culprit);
    return culprit;
}
