/* How the solid pixels of some art have changed. */
#include "art/changes.h"
#include "base/path.h"
#include "command/command.h"

/* The path of the file that a sprite names, or NULL for a shape or a sprite that is mistyped. */
static const char *path_in(const char *sprite, Arena *arena) {
    SpriteSpec spec;
    Error ignored;
    if (path_exists(sprite))
        return sprite;
    return spec_parse(&spec, &(SpecSource){arena, "", INPUT_STREAMS_TOO}, sprite, &ignored)
               ? spec.asset.path
               : NULL;
}

/* The project that NEW lies in gives its grids and what it excludes. */
static bool read_project_of_the_new(Request *request, Files *files, Error *error) {
    Arena *arena = &request->arena;
    const char *path = path_in(request->operands.items[NEW], arena);
    if (!path || !path_exists(path))
        return true;
    const char *project = project_find(
        arena, path_is_a_folder(path) ? path : path_join(arena, path_folder(arena, path), "."));
    Strings levels = {0};
    bool ok = !project || project_read_lists((ProjectLists){&levels, &request->search,
                                                            &request->exclusions, &request->art},
                                             &(RuleSource){files, arena, .file = project}, error);
    free(levels.items);
    return ok;
}

/* `place` is the way from the project to the folder that the file was found in, or to the file. */
static Slicing grid_for(const Request *request, const char *place, const char *name, Arena *arena) {
    const Slicing *typed = &request->of_art.grid;
    const ArtEntry *entry =
        place && !typed->cell_w && !typed->is_guessed
            ? art_entry_for(&request->art,
                            path_tidy(arena, name ? path_join(arena, place, name) : place))
            : NULL;
    Slicing grid = entry ? entry->settings.grid : *typed;
    grid.is_loose = entry || name;
    return grid;
}

static void take_grids(ArtFiles *files, const Request *request) {
    Arena *arena = &files->arena;
    const Art *art = &request->art;
    const char *path = art->count ? path_in(request->operands.items[NEW], arena) : NULL;
    const char *place =
        path ? path_from_folder(arena, path_join(arena, art->folder, "."), path) : NULL;
    for (ArtFile *file = files->list.items; file < files->list.items + files->list.count; file++)
        file->settings.grid = grid_for(request, place, file->name, arena);
}

/* A file counts as excluded in both versions if it would be in the new one. Returns how many files
 * both have. */
static size_t pair_by_path(Comparisons *pairs, ArtFiles files[2], const Request *request) {
    size_t shared = 0;
    for (size_t at[2] = {0};;) {
        Versions versions;
        for (int side = 0; side < 2; side++)
            versions.of[side] =
                at[side] < files[side].list.count ? &files[side].list.items[at[side]] : NULL;
        int order = versions.of[OLD] && versions.of[NEW]
                        ? strcmp(versions.of[OLD]->name, versions.of[NEW]->name)
                        : 0;
        if (order)
            versions.of[order < 0 ? NEW : OLD] = NULL;
        at[OLD] += versions.of[OLD] != NULL;
        at[NEW] += versions.of[NEW] != NULL;
        const ArtFile *file = versions.of[OLD] ? versions.of[OLD] : versions.of[NEW];
        if (!file)
            return shared;
        if (request->exclusions.count &&
            is_excluded(&request->exclusions,
                        path_join(&files->arena, request->operands.items[NEW], file->name)))
            continue;
        shared += versions.of[OLD] && versions.of[NEW];
        LIST_ADD(pairs, versions);
    }
}

static bool find_pairs(Comparisons *pairs, ArtFiles files[2], const Run *run,
                       const Request *request, Error *error) {
    const char *const *operands = request->operands.items;
    bool are_folders = path_is_a_folder(operands[OLD]) && path_is_a_folder(operands[NEW]);
    for (int side = 0; side < 2; side++) {
        if (!are_folders)
            LIST_ADD(&files[side].list, (ArtFile){.text = operands[side]});
        else if (!art_files_add_folder(&files[side], run, operands[side], request->of_art, error))
            return false;
        take_grids(&files[side], request);
    }
    if (!are_folders)
        LIST_ADD(pairs, (Versions){{files[OLD].list.items, files[NEW].list.items}});
    return !are_folders || pair_by_path(pairs, files, request) ||
           FAIL(error, "%s and %s have no image under the same path, so nothing was compared",
                operands[OLD], operands[NEW]);
}

static void find_changes(Run *run, const Request *request) {
    ArtFiles files[2] = {0};
    Comparisons pairs = {0};
    Error error;
    run->totals.has_no_pairs = run->totals.is_of_changes = true;
    const char *folders[] = {request->operands.items[NEW], request->operands.items[OLD]};
    if (find_pairs(&pairs, files, run, request, &error))
        compare_versions(run, &pairs,
                         (Strings){folders, files[NEW].folders.count ? COUNT_OF(folders) : 0, 0});
    else
        run_emit_error(run, &error, NULL);
    run_add_to_extent(run, pairs.count, "file");
    run_add_to_extent(run, run->totals.sprites, "frame");
    run_emit_summary(run);
    free(pairs.items);
    art_files_free(&files[OLD]);
    art_files_free(&files[NEW]);
}

const Command DIFF_COMMAND = {
    .name = "diff",
    .operands = "OLD NEW",
    .purpose = "how did the solid pixels change?",
    .about =
        "Compares two versions of a sprite, or of a folder of art, frame by frame. Colours do not\n"
        "count. What was added passes, and what moved, changed its shape or is gone fails.\n",
    .examples = "spritehit diff old/hero.png hero.png --grid 32x32\n"
                "spritehit diff ../last-release/art art --tolerance 1 -o changes.html\n",
    .least_operands = 2,
    .most_operands = 2,
    .takes = TAKES_SPRITES | TAKES_SLACK | TAKES_PICTURES | TAKES_GRID | TAKES_EXCLUDE,
    .families = GIVES_VERDICTS | GIVES_CHANGES,
    .complete = read_project_of_the_new,
    .run = find_changes,
};
