/* Art that will collide where nobody sees it. */
#include "art/lint.h"
#include "command/command.h"
#include "finding/pass.h"

static void lint_all(Run *run, const Request *request) {
    Error error;
    ArtFiles files = {0};
    run->totals.has_no_pairs = run->totals.has_severities = true;
    art_files_add_operands(&files, run, &request->operands, request->of_art);
    art_files_exclude(&files, &request->exclusions);
    bool are_all_excluded = files.excluded.count && !files.list.count;
    if (are_all_excluded || request->of_art.ignored == (1U << FLAW_COUNT) - 1) {
        error_set(&error, "every %s, so nothing was checked",
                  are_all_excluded ? "image is excluded" : "check is ignored");
        run_emit_error(run, &error, NULL);
    } else {
        lint_files(run, &files, (FrameTask){0});
    }
    run_add_to_extent(run, files.list.count, "file");
    run_add_to_extent(run, run->totals.sprites, "frame");
    pass_count_stale(run);
    run_emit_summary(run);
    art_files_free(&files);
}

const Command LINT_COMMAND = {
    .name = "lint",
    .operands = "PATH...",
    .purpose = "what is wrong with this art?",
    .about =
        "Finds mistakes in art: faint halos and haze, stray specks, art that bleeds into the next\n"
        "cell, a background that is not transparent, an odd size, and images with nothing solid.\n"
        "A PATH may be a folder.\n",
    .examples = "spritehit lint art/ --grid auto\n"
                "spritehit lint tiles.png --grid 16x16 -o report.html\n",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .takes = TAKES_STRICT | TAKES_PICTURES | TAKES_GRID | TAKES_BASELINE | TAKES_UPDATE |
             TAKES_IGNORE | TAKES_EXCLUDE,
    .families = GIVES_VERDICTS | GIVES_FLAWS,

    .run = lint_all,
};
