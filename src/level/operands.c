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
    Strings lists; /* that were met in folders */
} Finder;

static void add_file(Finder *finder, LevelFile file) {
    FileStamp stamp;
    if (file_stamp(file.path, &stamp)) {
        void **earlier = table_slot(&finder->seen, &stamp, sizeof stamp);
        if (*earlier) {
            finder->found->items[*(size_t *)*earlier].by_chance &= file.by_chance;
            return;
        }
        *earlier = arena_copy(finder->arena, &finder->found->count, sizeof(size_t));
    }
    LIST_ADD(finder->found, file);
}

/* The format of a file that only lists levels; else NULL. */
static const LevelFormat *list_format(const char *path) {
    for (size_t i = 0; LEVEL_FORMATS[i]; i++)
        if (LEVEL_FORMATS[i]->list && ends_in_any(path, LEVEL_FORMATS[i]->list_endings))
            return LEVEL_FORMATS[i];
    return NULL;
}

static bool is_backup(const char *path, Arena *arena) {
    for (size_t i = 0; LEVEL_FORMATS[i]; i++)
        if (LEVEL_FORMATS[i]->is_backup && LEVEL_FORMATS[i]->is_backup(path, arena))
            return true;
    return false;
}

/* NULL if no level's name ends like this. */
static const LevelFormat *format_by_ending(const char *path) {
    for (size_t i = 0; LEVEL_FORMATS[i]; i++)
        if (ends_in_any(path, LEVEL_FORMATS[i]->endings))
            return LEVEL_FORMATS[i];
    return NULL;
}

static void add_failure(Finder *finder, const char *path, const Error *error) {
    LIST_ADD(finder->found,
             (LevelFile){path, .failure = arena_string(finder->arena, error->message)});
}

static bool add_list(Finder *finder, const char *path, bool may_be_empty, Error *error) {
    LevelFiles levels = {0};
    bool ok = list_format(path)->list(path, finder->files, finder->arena, &levels, error) &&
              (levels.count || may_be_empty || FAIL(error, "it lists no level"));
    for (size_t i = 0; ok && i < levels.count; i++)
        add_file(finder, levels.items[i]);
    free(levels.items);
    return ok || FAIL_AT(error, path, error->line);
}

/* Returns the format whose levels in the folder are now all found, or NULL. */
static const LevelFormat *add_lists_among(Finder *finder, const Strings *paths) {
    const LevelFormat *complete = NULL;
    for (size_t i = 0; i < paths->count; i++) {
        const LevelFormat *format = list_format(paths->items[i]);
        Error error;
        if (format && !format->lists_all_levels)
            LIST_ADD(&finder->lists, paths->items[i]);
        else if (format && !add_list(finder, paths->items[i], true, &error))
            add_failure(finder, paths->items[i], &error);
        complete = format && format->lists_all_levels ? format : complete;
    }
    return complete;
}

static bool add_folder(Finder *finder, const char *folder, Error *error) {
    Strings paths = {0};
    bool ok = folder_walk(folder, finder->arena, &paths, error);
    size_t kept = 0;
    for (size_t i = 0; ok && i < paths.count; i++)
        if (!is_backup(paths.items[i] + strlen(folder), finder->arena))
            paths.items[kept++] = paths.items[i];
    paths.count = kept;
    const LevelFormat *complete = add_lists_among(finder, &paths);
    bool any = complete;
    for (size_t i = 0; i < paths.count; i++) {
        const LevelFormat *format = format_by_ending(paths.items[i]);
        if (format ? format == complete : !ends_in_any(paths.items[i], ".json"))
            continue;
        add_file(finder,
                 (LevelFile){paths.items[i], .by_chance = !format || format->lists_all_levels});
        any = true;
    }
    free(paths.items);
    return ok && (any || FAIL(error, "%s: there is no level in this folder", folder));
}

/* A list that was only met in a folder adds no level, and is no error if it cannot be read. */
static void take_places_from(Finder *finder, const char *list) {
    LevelFiles levels = {0};
    Error ignored;
    Files quiet = {.search = finder->files->search};
    list_format(list)->list(list, &quiet, finder->arena, &levels, &ignored);
    for (size_t i = 0; i < levels.count; i++) {
        FileStamp stamp;
        const size_t *index = file_stamp(levels.items[i].path, &stamp)
                                  ? table_get(&finder->seen, &stamp, sizeof stamp)
                                  : NULL;
        if (index)
            finder->found->items[*index].in_world = levels.items[i].in_world;
    }
    files_free(&quiet);
    free(levels.items);
}

bool level_has_a_known_ending(const char *path) {
    return format_by_ending(path) || list_format(path);
}

bool level_operands_hold_many(const Strings *operands) {
    for (size_t i = 0; i < operands->count; i++)
        if (path_is_a_folder(operands->items[i]) || list_format(operands->items[i]))
            return true;
    return false;
}

static bool add_operand(Finder *finder, const char *path, Error *error) {
    if (path_is_a_folder(path))
        return add_folder(finder, path, error);
    if (list_format(path))
        return add_list(finder, path, false, error);
    add_file(finder, (LevelFile){path, .access = INPUT_STREAMS_TOO});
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
            add_failure(&finder, operands->items[i], &error);
    for (size_t i = 0; i < finder.lists.count; i++)
        take_places_from(&finder, finder.lists.items[i]);
    free(finder.lists.items);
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
