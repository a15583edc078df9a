/* From files, folders and lists of levels to the level files themselves. */
#include "base/folder.h"
#include "base/path.h"
#include "base/table.h"
#include "level/format.h"

#include <string.h>

typedef struct Finder {
    Files *files;
    Arena *arena;
    LevelFiles *found;
    Table seen;
} Finder;

static void add_file(Finder *finder, const char *path, bool by_chance) {
    FileStamp stamp;
    if (file_stamp(path, &stamp)) {
        void **earlier = table_slot(&finder->seen, &stamp, sizeof stamp);
        if (*earlier) {
            finder->found->items[*(size_t *)*earlier].by_chance &= by_chance;
            return;
        }
        *earlier = arena_copy(finder->arena, &finder->found->count, sizeof(size_t));
    }
    LIST_ADD(finder->found, (LevelFile){path, by_chance, NULL});
}

static bool is_backup(const char *path, Arena *arena) {
    for (size_t i = 0; LEVEL_FORMATS[i]; i++)
        if (LEVEL_FORMATS[i]->is_backup && LEVEL_FORMATS[i]->is_backup(path, arena))
            return true;
    return false;
}

static bool has_a_levels_ending(const char *path) {
    for (size_t i = 0; LEVEL_FORMATS[i]; i++)
        if (ends_in_any(path, LEVEL_FORMATS[i]->endings))
            return true;
    return false;
}

static bool add_folder(Finder *finder, const char *folder, Error *error) {
    Strings paths = {0};
    bool ok = folder_walk(folder, finder->arena, &paths, error);
    bool any = false;
    for (size_t i = 0; ok && i < paths.count; i++) {
        if (is_backup(paths.items[i] + strlen(folder), finder->arena))
            continue;
        bool is_level = has_a_levels_ending(paths.items[i]);
        if (is_level || ends_in_any(paths.items[i], ".json")) {
            add_file(finder, paths.items[i], !is_level);
            any = true;
        }
    }
    free(paths.items);
    return ok && (any || FAIL(error, "%s: there is no level in this folder", folder));
}

static bool add_list(Finder *finder, const LevelFormat *format, const char *path, Error *error) {
    Strings levels = {0};
    bool ok = format->list(path, finder->files, finder->arena, &levels, error) &&
              (levels.count || FAIL(error, "it lists no level"));
    for (size_t i = 0; ok && i < levels.count; i++)
        add_file(finder, levels.items[i], false);
    free(levels.items);
    return ok || FAIL_AT(error, path, error->line);
}

static bool is_folder(const char *path) {
    return system_look(path, &(FileStamp){0}) == FILE_FOLDER;
}

/* The format of a file that only lists levels; else NULL. */
static const LevelFormat *list_format(const char *path) {
    for (size_t i = 0; LEVEL_FORMATS[i]; i++)
        if (LEVEL_FORMATS[i]->list && ends_in_any(path, LEVEL_FORMATS[i]->list_endings))
            return LEVEL_FORMATS[i];
    return NULL;
}

bool level_has_a_known_ending(const char *path) {
    return has_a_levels_ending(path) || list_format(path);
}

bool level_operands_hold_many(const Strings *operands) {
    for (size_t i = 0; i < operands->count; i++)
        if (is_folder(operands->items[i]) || list_format(operands->items[i]))
            return true;
    return false;
}

static bool add_operand(Finder *finder, const char *path, Error *error) {
    if (is_folder(path))
        return add_folder(finder, path, error);
    if (list_format(path))
        return add_list(finder, list_format(path), path, error);
    add_file(finder, path, false);
    return true;
}

static bool comes_with_another(const Finder *finder, const LevelContext *context,
                               const char *path) {
    for (size_t i = 0; LEVEL_FORMATS[i]; i++) {
        if (!LEVEL_FORMATS[i]->owner_of)
            continue;
        const char *owner = LEVEL_FORMATS[i]->owner_of(context->libraries[i], path);
        FileStamp stamp;
        if (owner && file_stamp(owner, &stamp) && table_get(&finder->seen, &stamp, sizeof stamp))
            return true;
    }
    return false;
}

void level_find_files(const Strings *operands, Files *files, Arena *arena, LevelFiles *found) {
    Finder finder = {files, arena, .found = found};
    Error error;
    for (size_t i = 0; i < operands->count; i++)
        if (!add_operand(&finder, operands->items[i], &error))
            LIST_ADD(found,
                     (LevelFile){operands->items[i], false, arena_string(arena, error.message)});
    LevelContext context;
    level_context_init(&context, files, (Rule){0});
    size_t kept = 0;
    for (size_t i = 0; i < found->count; i++)
        if (!comes_with_another(&finder, &context, found->items[i].path))
            found->items[kept++] = found->items[i];
    found->count = kept;
    level_context_free(&context);
    table_free(&finder.seen, NULL);
}
