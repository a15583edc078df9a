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

static bool have_one_grid(const ArtFile *one, const ArtFile *other) {
    return one->settings.grid.cell_w == other->settings.grid.cell_w &&
           one->settings.grid.cell_h == other->settings.grid.cell_h;
}

static Slicing cells_of(const ArtFile *file) {
    return (Slicing){.cell_w = file->settings.grid.cell_w, .cell_h = file->settings.grid.cell_h};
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
            folder->has_one_grid &= have_one_grid(folder->first, file);
            folder->count++;
        }
    }
    art->entries = ARENA_NEW(arena, ArtEntry, folders.count + 1 + MOST_SHEETS_NAMED);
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
        add_entry(
            art, as_json_can_hold(arena_format(arena, "%.*s*", (int)(at - file->name), file->name)),
            (ArtSettings){cells_of(file), .warned = warned}, arena);
    }
    table_free(&folders, NULL);
}

/* A mistake in a sheet can spoil the guess of its grid and so hide itself, unless the grid is
 * written down. */
static void name_lone_sheets(Art *art, const ArtFiles *files, Arena *arena) {
    LIST(const ArtFile *) lone = {0};
    for (const ArtFile *file = files->list.items;
         file < files->list.items + files->list.count && lone.count <= MOST_SHEETS_NAMED; file++)
        if (file->settings.grid.cell_w && art_entry_for(art, file->name)->settings.grid.is_guessed)
            LIST_ADD(&lone, file);
    for (size_t i = 0; lone.count <= MOST_SHEETS_NAMED && i < lone.count; i++) {
        const ArtFile *first = lone.items[i];
        if (!first)
            continue;
        ArtEntry *entry = &art->entries[art->count++];
        *entry = (ArtEntry){{.items = ARENA_NEW(arena, Exclusion, lone.count)},
                            {cells_of(first), .warned = art->entries->settings.warned}};
        for (size_t k = i; k < lone.count; k++) {
            if (!lone.items[k] || !have_one_grid(first, lone.items[k]))
                continue;
            const char *name = lone.items[k]->name;
            char *glob = arena_format(arena, "%s%s", strchr(name, '/') ? "" : "./", name);
            entry->files.items[entry->files.count++] = (Exclusion){as_json_can_hold(glob), ""};
            lone.items[k] = NULL;
        }
    }
    free(lone.items);
}

size_t learn_art(Study *study, const Exclusions *exclusions) {
    ArtFiles files = {0};
    Error ignored;
    art_files_add_folder(&files, study->run, study->folder,
                         (ArtSettings){.grid.is_guessed = true, .ignored = DOUBTFUL}, &ignored);
    art_files_exclude(&files, exclusions);
    size_t count = files.list.count;
    lint_on_trial(study->run, &files);
    if (count) {
        list_entries(&study->art, &files, &study->arena);
        name_lone_sheets(&study->art, &files, &study->arena);
    }
    art_files_free(&files);
    return count;
}
