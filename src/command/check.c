/* Checks the levels of a project file against its rules and its baseline. */
#include "base/path.h"
#include "command/command.h"
#include "level/level.h"

static const char *find_project(Request *request, Error *error) {
    Arena *arena = &request->arena;
    const char *path = request->operands.count ? request->operands.items[0] : project_find(arena);
    if (!path)
        error_set(error, "there is no " PROJECT_FILE
                         " in this folder or above it; 'spritehit init' writes one");
    else if (system_look(path, &(FileStamp){0}) == FILE_FOLDER)
        path = path_join(arena, path, PROJECT_FILE);
    return path;
}

static bool read_project(Request *request, Files *files, Error *error) {
    Arena *arena = &request->arena;
    const char *path = find_project(request, error);
    if (!path)
        return false;
    if (!file_stamp(path, &(FileStamp){0}))
        return FAIL(error, "%s: there is no such project file; 'spritehit init' writes one", path);
    if (level_has_a_known_ending(path))
        return FAIL(
            error,
            "%s: check takes a project file, and checks all its levels; for one level, use 'spritehit scene --rules " PROJECT_FILE
            "'",
            path);
    request->operands.count = 0;

    LIST_ADD(&request->rule_files, path);
    const char *baseline = path_join(arena, path_folder(arena, path), PROJECT_BASELINE);
    if (!request->baseline && (request->update_baseline || path_exists(baseline)))
        request->baseline = baseline;
    return project_read_lists(
        (ProjectLists){&request->operands, &request->search, &request->exclusions},
        &(RuleSource){files, arena, .file = path}, error);
}

static void check_project(Run *run, const Request *request) {
    run->settings.is_for_a_project = true;
    check_scenes(run, request);
}

const Command CHECK_COMMAND = {
    .name = "check",
    .operands = "[PROJECT]",
    .purpose = "check a game by its spritehit.json",
    .about = "Checks all the levels of a game against the rules in the nearest spritehit.json at\n"
             "or above the current folder. Findings that are in spritehit.baseline.jsonl beside\n"
             "that file are accepted, so only new ones fail.\n",
    .examples = "spritehit check -o report.html\n"
                "spritehit check --update-baseline\n",
    .most_operands = 1,
    .takes = TAKES_CROWDS | TAKES_PICTURES | TAKES_BASELINE | TAKES_EXCLUDE,
    .families = GIVES_VERDICTS | GIVES_PAIRS | GIVES_FINDINGS,
    .complete = read_project,
    .run = check_project,
};
