/* What the project file says of the game's art. */
#include "art/lint.h"
#include "base/path.h"
#include "init/learn.h"

/* On the art of real games only `halo` and `bleed` are nearly always right, so these just warn. */
static const unsigned DOUBTFUL = (1U << FLAW_COUNT) - 1 - (1U << FLAW_HALO | 1U << FLAW_BLEED);

/* A flaw that much of the art has already is one that the game lives with. */
static unsigned flaws_to_warn_of(const ArtFiles *files) {
    unsigned warned = DOUBTFUL;
    for (Flaw flaw = 0; flaw < FLAW_COUNT; flaw++) {
        Share flawed = {0};
        for (size_t i = 0; i < files->list.count; i++)
            share_count(&flawed, files->list.items[i].flaws & BIT(flaw), 1);
        if (flawed.part >= FEWEST_OF_A_KIND && is_over(flawed, MANY_IMAGES))
            warned |= BIT(flaw);
    }
    return warned;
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

static void add_entry(Art *art, const char *glob, ArtSettings settings, Arena *arena) {
    Exclusion *files = arena_copy(arena, &(Exclusion){glob, ""}, sizeof *files);
    art->entries[art->count++] = (ArtEntry){{files, 1, 0}, settings};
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
    unsigned warned = flaws_to_warn_of(files);
    add_entry(art, "*", (ArtSettings){{.is_guessed = true}, .warned = warned}, arena);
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
            (ArtSettings){grid, .warned = warned}, arena);
    }
    table_free(&folders, NULL);
}

size_t learn_art(Study *study, const Exclusions *exclusions) {
    ArtFiles files = {0};
    Error ignored;
    art_files_add_folder(&files, study->run, study->folder,
                         (ArtSettings){.grid.is_guessed = true, .ignored = DOUBTFUL}, &ignored);
    art_files_exclude(&files, exclusions);
    size_t count = files.list.count;
    lint_on_trial(study->run, &files);
    if (count)
        list_entries(&study->art, &files, &study->arena);
    art_files_free(&files);
    return count;
}
