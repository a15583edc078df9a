#include "art/files.h"

#include "base/folder.h"
#include "base/path.h"

void art_files_free(ArtFiles *files) {
    free(files->list.items);
    free(files->excluded.items);
    free(files->folders.items);
    arena_free(&files->arena);
}

static bool is_an_output(const Run *run, const char *path) {
    FileStamp stamp;
    for (size_t i = 0; i < run->files->outputs.count && file_stamp(path, &stamp); i++)
        if (is_same_file(run->files->outputs.items[i], stamp))
            return true;
    return false;
}

/* The sheets of a folder may well differ, so its grid is for those that it fits. */
static void add_found(ArtFiles *files, const Run *run, ArtFile file) {
    file.settings.grid.is_loose = true;
    if (!is_an_output(run, file.text))
        LIST_ADD(&files->list, file);
}

/* As folder_walk, but a file that owns images is there in their place, and only if it owns any. */
static bool list_below(const char *folder, Arena *arena, Strings *paths, Error *error) {
    bool ok = folder_walk(folder, arena, paths, error);
    const char *start = path_join(arena, folder, "");
    bool has_owners = false;
    for (size_t i = 0; i < paths->count; i++)
        has_owners |= ends_in_any(paths->items[i], OWNER_ENDINGS);
    size_t kept = 0;
    Table owners = {0};
    for (size_t i = 0; i < paths->count; i++) {
        const char *owner = has_owners ? asset_owner_of(paths->items[i], arena) : paths->items[i];
        /* An owner above the folder was not asked for, so its images stand for themselves. */
        if (*owner && strncmp(owner, start, strlen(start)) != 0)
            owner = paths->items[i];
        if (*owner && !ends_in_any(paths->items[i], OWNER_ENDINGS) &&
            (owner == paths->items[i] || table_add(&owners, owner, strlen(owner))))
            paths->items[kept++] = owner;
    }
    paths->count = kept;
    table_free(&owners, NULL);
    return ok;
}

bool art_files_add_folder(ArtFiles *files, const Run *run, const char *folder, ArtSettings settings,
                          Error *error) {
    Strings paths = {0};
    LIST_ADD(&files->folders, folder);
    size_t length = strlen(path_join(&files->arena, folder, ""));
    bool ok = list_below(folder, &files->arena, &paths, error);
    for (size_t i = 0; ok && i < paths.count; i++)
        if (ends_in_any(paths.items[i], IMAGE_ENDINGS " " OWNER_ENDINGS))
            add_found(files, run,
                      (ArtFile){paths.items[i], paths.items[i] + length, .settings = settings});
    free(paths.items);
    return ok;
}

void art_files_add_operands(ArtFiles *files, Run *run, const Strings *operands,
                            ArtSettings settings) {
    for (size_t i = 0; i < operands->count; i++) {
        const char *operand = operands->items[i];
        size_t before = files->list.count;
        Error error;
        if (!path_is_a_folder(operand)) {
            LIST_ADD(&files->list, (ArtFile){operand, .settings = settings});
            LIST_ADD(&files->folders, path_folder(&files->arena, operand));
        } else if (!art_files_add_folder(files, run, operand, settings, &error) ||
                   !(files->list.count > before ||
                     FAIL(&error, "%s: there is no image in this folder", operand))) {
            run_emit_error(run, &error, NULL);
        }
    }
}

/* The folders above the project that the glob starts with, and the next one unless that has a
 * wildcard. */
static const char *outer_root_of(const char *glob, Arena *arena) {
    const char *path = path_tidy(arena, glob);
    size_t length = strcspn(path, "*?");
    while (path[length] && length && path[length - 1] != '/')
        length--;
    return strncmp(path, "../", strlen("../")) ? "" : arena_text(arena, path, length);
}

static bool add_below(ArtFiles *files, const Run *run, const Art *art, const char *root,
                      Table *known, Error *error) {
    Arena *arena = &files->arena;
    const char *start = path_join(arena, art->folder, root);
    size_t length = *start ? strlen(art->folder) : strlen("./");
    Strings paths = {0};
    bool ok = !path_exists(*start ? start : ".") ||
              list_below(*start ? start : ".", arena, &paths, error);
    for (size_t i = 0; ok && i < paths.count; i++) {
        const char *name = paths.items[i] + length;
        const ArtEntry *entry = art_entry_for(art, name);
        if (entry && table_add(known, name, strlen(name)))
            add_found(
                files, run,
                (ArtFile){path_join(arena, art->folder, name), name, .settings = entry->settings});
    }
    free(paths.items);
    return ok;
}

bool art_files_add_project(ArtFiles *files, const Run *run, const Art *art, Error *error) {
    LIST_ADD(&files->folders, art->folder);
    Table roots = {0};
    Table known = {0};
    bool ok = true;
    for (const ArtEntry *entry = art->entries; entry < art->entries + art->count; entry++) {
        for (size_t i = 0; ok && i < entry->files.count; i++) {
            const char *root = outer_root_of(entry->files.items[i].glob, &files->arena);
            ok = !table_add(&roots, root, strlen(root)) ||
                 add_below(files, run, art, root, &known, error);
        }
    }
    table_free(&roots, NULL);
    table_free(&known, NULL);
    return ok;
}

void art_files_exclude(ArtFiles *files, const Exclusions *exclusions) {
    size_t kept = 0;
    for (size_t i = 0; i < files->list.count; i++) {
        if (is_excluded(exclusions, files->list.items[i].text))
            LIST_ADD(&files->excluded, files->list.items[i].text);
        else
            files->list.items[kept++] = files->list.items[i];
    }
    files->list.count = kept;
}

bool art_file_parse(const ArtFile *file, Arena *arena, SpriteSpec *spec, Error *error) {
    /* Nobody is going to write to a pipe that merely lies in a folder. */
    const SpecSource source = {arena, "", file->name ? INPUT_FILES_ONLY : INPUT_STREAMS_TOO};
    if (file->name) {
        spec_init(spec);
        spec->label = file->text;
        spec_set_path(spec, &source, file->text);
    } else if (!spec_parse(spec, &source, file->text, error)) {
        return false;
    }
    if (!spec_has(spec, KEY_GRID))
        slicing_take_grid(&spec->asset.slicing, &file->settings.grid);
    return true;
}
