#include "cli/execute.h"

#include "read/spec.h"

static bool operands_fit(const Command *command, const Request *request, Error *error) {
    size_t count = request->operands.count;
    if (count > command->most_operands)
        return FAIL(error, "%s takes %s, not %zu operands", command->name, command->operands,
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

static int run_and_report(const Options *options, Files *files, Report *report) {
    Run run = {.settings = options->settings,
               .files = files,
               .cache = {.settings = options->cache, .files = files},
               .listener = report_listener(report)};
    const Question *question = &run.settings.question;
    if (question->expect == EXPECT_INSIDE &&
        (question->query.clearance > 0 || question->query.touching))
        run_note(&run, "--clearance and --touching do not change what counts as inside");
    run.settings.explains = report_has_text(report);
    expect_inputs(files, &options->request);
    options->command->run(&run, &options->request);
    bool written = report_close(report, run.totals.errors);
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
    bool draws = request->picture || request->show;
    request->families = command->families;
    request->scene_count = options->request.operands.count;
    options->cache.extras =
        (Extras){.firm = command->needs_firm, .colours = draws && !command->needs_firm};
    options->settings.status_only = request->quiet && !request->output && !draws;
    Files files = {0};
    Report report;
    Error error;
    int status = EXIT_NO_ANSWER;
    if (operands_fit(command, &options->request, &error) &&
        report_open(&report, request, &files, console, &error))
        status = run_and_report(options, &files, &report);
    else
        console_say(console, error.message);
    files_free(&files);
    return status;
}
