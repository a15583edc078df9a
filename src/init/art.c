/* What the project file says of the game's art. */
#include "art/each_frame.h"
#include "base/path.h"
#include "init/learn.h"

/* On the art of real games, only `halo` and `bleed` are nearly always right. The others only warn.
 */
static const unsigned DOUBTFUL = (1U << FLAW_COUNT) - 1 - (1U << FLAW_HALO | 1U << FLAW_BLEED);

static bool take_grid(const FrameVisit *visit, void *state, Error *error) {
    (void)state;
    (void)error;
    ArtFiles *files = visit->context;
    const Slicing *guess = &visit->loaded->frames->slicing;
    Slicing *grid = &files->list.items[visit->file - files->list.items].settings.grid;
    grid->cell_w = guess->cell_w;
    grid->cell_h = guess->cell_h;
    return true;
}

/* `check` will report the file. */
static void pass_over_failure(Run *run, const Error *error, const char *file) {
    (void)run;
    (void)error;
    (void)file;
}

typedef struct ArtFolder {
    const ArtFile *first;
    size_t count;
    bool has_one_grid; /* for all the images at or below it */
    bool is_listed;
} ArtFolder;

/* Calls each folder above the file by the start of its path. The topmost is "". */
static ArtFolder *folder_at(Table *folders, const ArtFile *file, const char *end, Arena *arena) {
    void **slot = table_slot(folders, file->name, (size_t)(end - file->name));
    if (!*slot)
        *slot = arena_copy(arena, &(ArtFolder){file, .has_one_grid = file->settings.grid.cell_w},
                           sizeof(ArtFolder));
    return *slot;
}

static const char *after_next_slash(const char *at) {
    return strchr(at, '/') ? strchr(at, '/') + 1 : NULL;
}

static void add_entry(Art *art, const char *glob, Slicing grid, Arena *arena) {
    Exclusion *files = arena_copy(arena, &(Exclusion){glob, ""}, sizeof *files);
    art->entries[art->count++] = (ArtEntry){{files, 1, 0}, {grid, .warned = DOUBTFUL}};
}

/* The first entry takes all the art, now and later. A folder whose sheets agree gets their grid, so
 * that one which does not is found. */
static void list_entries(Art *art, const ArtFiles *files, Arena *arena) {
    Table folders = {0};
    const ArtFile *const end = files->list.items + files->list.count;
    for (const ArtFile *file = files->list.items; file < end; file++) {
        for (const char *at = file->name; at; at = after_next_slash(at)) {
            ArtFolder *folder = folder_at(&folders, file, at, arena);
            const Slicing *grid = &folder->first->settings.grid;
            folder->has_one_grid &= grid->cell_w == file->settings.grid.cell_w &&
                                    grid->cell_h == file->settings.grid.cell_h;
            folder->count++;
        }
    }
    art->entries = ARENA_NEW(arena, ArtEntry, folders.count + 1);
    add_entry(art, "*", (Slicing){.is_guessed = true}, arena);
    for (const ArtFile *file = files->list.items; file < end; file++) {
        const char *at = file->name;
        while (at && !folder_at(&folders, file, at, arena)->has_one_grid)
            at = after_next_slash(at);
        ArtFolder *folder = at ? folder_at(&folders, file, at, arena) : NULL;
        if (!folder || folder->is_listed || folder->count < FEWEST_SHEETS_ALIKE)
            continue;
        folder->is_listed = true;
        art->count -= at == file->name;
        Slicing grid = {.cell_w = file->settings.grid.cell_w, .cell_h = file->settings.grid.cell_h};
        add_entry(
            art, as_json_can_hold(arena_format(arena, "%.*s*", (int)(at - file->name), file->name)),
            grid, arena);
    }
    table_free(&folders, NULL);
}

size_t learn_art(Study *study, const Exclusions *exclusions) {
    ArtFiles files = {0};
    Error ignored;
    art_files_add_folder(&files, study->run, study->folder, (ArtSettings){.grid.is_guessed = true},
                         &ignored);
    art_files_exclude(&files, exclusions);
    size_t count = files.list.count;
    each_frame(study->run, &files,
               (FrameTask){take_grid, &files, .takes_first_frames_only = true,
                           .tell_failure = pass_over_failure});
    if (count)
        list_entries(&study->art, &files, &study->arena);
    art_files_free(&files);
    return count;
}
