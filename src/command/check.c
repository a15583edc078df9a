/* Checks the levels of a project by its file and its baseline. */
#include "base/path.h"
#include "command/command.h"
#include "level/level.h"

static bool is_art(Request *request, const char *path) {
    Arena *arena = &request->arena;
    const Art *art = &request->art;
    return art->count &&
           (ends_in_any(path, IMAGE_ENDINGS) ||
            art_entry_for(art, path_from_folder(arena, path_join(arena, art->folder, "."), path)));
}

bool request_project(Request *request, const char *project, Files *files, Error *error) {
    request->project = project;
    request->chosen = request->operands;
    request->operands = (Strings){0};
    for (size_t i = 0; i < request->chosen.count; i++)
        if (strcmp(request->chosen.items[i], "-") != 0 && !path_exists(request->chosen.items[i]))
            return FAIL(error, "%s: no such file", request->chosen.items[i]);
    if (!project_read_lists((ProjectLists){&request->operands, &request->search,
                                           &request->exclusions, &request->art},
                            &(RuleSource){files, &request->arena, .file = project}, error))
        return false;
    /* A level that is named is checked, even if it lies outside the project's `levels`. */
    for (size_t i = 0; i < request->chosen.count; i++)
        if (!is_art(request, request->chosen.items[i]))
            LIST_ADD(&request->operands, request->chosen.items[i]);
    return true;
}

/* The project file that the path is, or that the folder holds; else NULL. A damaged one is known by
 * its ending. */
static const char *project_meant_by(Arena *arena, const char *path) {
    if (path_is_a_folder(path))
        return path_exists(path_join(arena, path, PROJECT_FILE))
                   ? path_join(arena, path, PROJECT_FILE)
                   : NULL;
    bool may_be_one = ends_in_any(path, ".json") && !level_has_a_known_ending(path);
    return !strcmp(path_base_name(path), PROJECT_FILE) || is_a_project_file(path) ||
                   (may_be_one && !level_claims(path))
               ? path
               : NULL;
}

static bool find_project_above(Request *request, const char **project, Error *error) {
    Arena *arena = &request->arena;
    for (size_t i = 0; i == 0 || i < request->operands.count; i++) {
        const char *path = request->operands.count ? request->operands.items[i] : ".";
        if (!path_exists(path))
            return FAIL(error, "%s: there is no such level, folder or project file", path);
        const char *found = project_find(
            arena, path_is_a_folder(path) ? path : path_join(arena, path_folder(arena, path), "."));
        if (!found)
            return FAIL(error,
                        "there is no " PROJECT_FILE
                        " in %s or above it; 'spritehit init' writes one",
                        request->operands.count ? path : "this folder");
        if (i && strcmp(found, *project) != 0)
            return FAIL(error, "%s belongs to %s, and %s to %s; check one project at a time",
                        request->operands.items[0], *project, path, found);
        *project = found;
    }
    return true;
}

bool read_project(Request *request, Files *files, Error *error) {
    Arena *arena = &request->arena;
    const char *project = NULL;
    for (size_t i = 0; !project && i < request->operands.count; i++)
        project = project_meant_by(arena, request->operands.items[i]);
    /* A hook may pass the project file among the levels that changed, and that can change every
     * answer. */
    for (size_t i = 0; project && i < request->operands.count; i++) {
        const char *other = project_meant_by(arena, request->operands.items[i]);
        if (other && strcmp(system_real_path(arena, other), system_real_path(arena, project)) != 0)
            return FAIL(error, "%s and %s are two projects; check one at a time", project, other);
    }
    if (project)
        request->operands.count = 0;
    else if (!find_project_above(request, &project, error))
        return false;
    if (!file_stamp(project, &(FileStamp){0}))
        return FAIL(error, "%s: there is no such project file; 'spritehit init' writes one",
                    project);
    LIST_ADD(&request->rule_files, project);
    const char *baseline = path_join(arena, path_folder(arena, project), PROJECT_BASELINE);
    if (!request->baseline && (request->baseline_use != BASELINE_READ || path_exists(baseline)))
        request->baseline = baseline;
    return request_project(request, project, files, error);
}

const Command CHECK_COMMAND = {
    .name = "check",
    .operands = "[PATH...]",
    .purpose = "check a game by its spritehit.json",
    .about =
        "Checks the levels and the art of a game by the nearest spritehit.json at or above the\n"
        "current folder. A PATH may be another project, or some files or folders to check alone.\n"
        "Findings that are in spritehit.baseline.jsonl are accepted, so only new ones fail.\n",
    .examples = "spritehit check -o report.html\n"
                "spritehit check maps/cave.tmx --strict\n"
                "spritehit check --update-baseline\n",
    .most_operands = SIZE_MAX,
    .takes = TAKES_STRICT | TAKES_CROWDS | TAKES_PICTURES | TAKES_BASELINE | TAKES_UPDATE |
             TAKES_EXCLUDE,
    .families = GIVES_VERDICTS | GIVES_PAIRS | GIVES_FINDINGS | GIVES_FLAWS,
    .complete = read_project,
    .run = check_scenes,
};
