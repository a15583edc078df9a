#include "cli/execute.h"

#include "base/path.h"
#include "check/rule_setup.h"
#include "cli/spelling.h"
#include "finding/baseline.h"
#include "read/spec.h"

static bool operands_fit(const Options *options, Error *error) {
    const Command *command = options->command;
    const Request *request = &options->request;
    size_t count = request->operands.count;
    if (count > command->most_operands)
        return operands_are_spelt_right(options, error) &&
               FAIL(error, "%s takes %s, not %zu operands", command->name, command->operands,
                    count);
    return count >= command->least_operands ||
           FAIL(error, "%s needs %s%s", command->name, command->operands,
                request->between.count ? " after the two globs of --between" : "");
}

/* A run that fails early never opens all that it was given. */
static void expect_inputs(Files *files, const Request *request) {
    Arena arena = {0};
    for (size_t i = 0; files->outputs.count && i < request->operands.count; i++) {
        SpriteSpec spec;
        Error error;
        spec_parse(&spec, &(SpecSource){&arena, "", INPUT_STREAMS_TOO}, request->operands.items[i],
                   &error);
        if (spec.asset.path)
            files_expect_input(files, spec.asset.path);
        files_expect_input(files, request->operands.items[i]);
    }
    for (size_t i = 0; i < request->rule_files.count; i++)
        files_expect_input(files, request->rule_files.items[i]);
    arena_free(&arena);
}

static bool open_baseline(Baseline *baseline, const Options *options, Files *files, Error *error) {
    const Request *request = &options->request;
    if (!request->baseline)
        return request->baseline_use == BASELINE_READ ||
               FAIL(error, "--update-baseline needs --baseline FILE");
    return baseline_open(baseline, request->baseline, files, request->baseline_use, request->force,
                         error);
}

/* Any run may find these two files by their names, so no report takes one, even before it
 * is there. */
static bool spares_the_project(const char *output, const Request *request, Error *error) {
    if (!output)
        return true;
    Arena arena = {0};
    const char *target = system_real_path(&arena, output);
    const char *what =
        project_owns_name(output) ? project_owns_name(output) : project_owns_name(target);
    if (request->baseline && !strcmp(target, system_real_path(&arena, request->baseline)))
        what = "the baseline";
    arena_free(&arena);
    return !what ||
           FAIL(error, "%s: this is the name of %s, so give the output another", output, what);
}

/* After a failure, `culprit` is the file that is at fault, or NULL. */
static bool complete_request(Options *options, Files *files, Baseline *baseline,
                             const char **culprit, Error *error) {
    Request *request = &options->request;
    if (!operands_are_spelt_right(options, error))
        return false;
    if (options->command->complete && !options->command->complete(request, files, error)) {
        *culprit = request->rule_files.count ? request->rule_files.items[0] : NULL;
        return false;
    }
    files->search = request->search;
    *culprit = request->baseline;
    return open_baseline(baseline, options, files, error);
}

static Run run_for(const Options *options, Files *files, Report *report) {
    Run run = {.settings = options->settings,
               .files = files,
               .cache = {.settings = options->cache, .files = files},
               .listener = report_listener(report)};
    const ReportRequest *request = &report->request;
    run.settings.has_text = report_has_text(report);
    run.settings.illustrates = report_format(report)->illustrates;
    bool draws = request->picture || request->show || run.settings.illustrates;
    run.settings.status_only = request->quiet && !request->output && !draws;
    run.cache.settings.extras = (Extras){.colours = draws};
    run.settings.makes_tiles = report_format(report) == &FORMATS[FORMAT_TILED];
    return run;
}

static bool update_baseline(const Run *run, const Options *options, Console *console) {
    Error error;
    bool ok =
        run->totals.errors || run->stopped
            ? FAIL(&error, "%s: not written, as the run had errors", options->request.baseline)
            : baseline_write(run->baseline, &error);
    if (!ok)
        console_say(console, error.message);
    return ok;
}

/* A project goes by the name of its folder. The rest of that path is nobody else's business. */
static const char *subject_of(const Request *request, Arena *arena) {
    enum { MOST_NAMED = 3 };
    const Strings *paths = request->project ? &request->chosen : &request->operands;
    if (!paths->count && request->project) {
        const char *folder = path_join(arena, path_folder(arena, request->project), ".");
        return path_base_name(system_real_path(arena, folder));
    }
    const char *words = path_to_show(paths->count ? paths->items[0] : "-");
    for (size_t i = 1; i < paths->count && i < MOST_NAMED; i++)
        words = arena_format(arena, "%s%s%s", words, i + 1 == paths->count ? " and " : ", ",
                             paths->items[i]);
    return paths->count > MOST_NAMED
               ? arena_format(arena, "%s and %zu more", words, paths->count - MOST_NAMED)
               : words;
}

static int run_and_report(const Options *options, Files *files, Report *report,
                          Baseline *baseline) {
    Run run = run_for(options, files, report);
    Ids ids = {0};
    run.ids = &ids;
    run.baseline = options->request.baseline ? baseline : NULL;
    baseline_keep_ids(baseline, &ids);
    /* A command without rules has one kind of question, though the rows of a batch may
     * have others. */
    const Rule *asked = &options->request.rule;
    if (!(options->command->takes & (TAKES_WALKER | TAKES_ROWS)))
        note_unused_keys(&run, "--", asked->given & ~rule_kind(asked)->keys,
                         rule_kind(asked)->name);
    expect_inputs(files, &options->request);
    if (run.settings.illustrates)
        run.totals.subject = subject_of(&options->request, &run.arena);
    options->command->run(&run, &options->request);
    bool written = report_close(report, &run.totals);
    ids_free(&ids);
    if (options->request.baseline_use != BASELINE_READ)
        written = update_baseline(&run, options, report->console) && written;
    if (written && run.last_words.count)
        console_say(report->console, run.last_words.items);
    run_free(&run);
    if (!written || run.totals.errors)
        return EXIT_NO_ANSWER;
    return run.totals.failed ? EXIT_NOT_AS_EXPECTED : EXIT_AS_EXPECTED;
}

int execute(Options *options, Console *console) {
    const Command *command = options->command;
    ReportRequest *request = &options->report;
    request->families = command->families;
    Files files = {0};
    Baseline baseline = {0};
    Report report;
    const char *culprit = NULL;
    Error error;
    int status = EXIT_NO_ANSWER;
    if (!operands_fit(options, &error) ||
        !spares_the_project(request->output, &options->request, &error) ||
        !spares_the_project(request->picture, &options->request, &error) ||
        !report_open(&report, request, &files, console, &error)) {
        console_say(console, error.message);
    } else if (!complete_request(options, &files, &baseline, &culprit, &error)) {
        /* As a record, so that no report of an earlier run is left to pass for this one's. */
        Run run = run_for(options, &files, &report);
        run_emit_error(&run, &error, culprit);
        report_close(&report, &run.totals);
    } else {
        status = run_and_report(options, &files, &report, &baseline);
    }
    baseline_free(&baseline);
    files_free(&files);
    return status;
}
