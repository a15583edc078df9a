#include "cli/commands.h"

#include "check/batch.h"
#include "check/info.h"
#include "check/operands.h"
#include "check/scenes.h"
#include "cli/safeguard.h"

static bool operands_fit(const Options *options, Error *error) {
    size_t count = options->operands.count;
    const CommandRow *command = &COMMANDS[options->command];
    if (options->command == COMMAND_BATCH)
        return count <= 1 || FAIL(error, "batch takes one file, not %zu", count);
    return count || options->command == COMMAND_PAIRS ||
           FAIL(error, "%s needs %s%s", command->name, command->operands,
                options->between.count ? " after the two globs of --between" : "");
}

static void run_checks(Run *run, const Options *options) {
    const Strings *operands = &options->operands;
    const char *file = operands->count ? operands->items[0] : "-";
    if (options->command == COMMAND_PAIRS)
        operands_check(run, operands->items, operands->count);
    else if (options->command == COMMAND_BATCH)
        batch_check(
            run,
            &(Batch){file, options->syntax < 0 ? syntax_for_file(file) : (RowSyntax)options->syntax,
                     options->root});
    else if (options->command == COMMAND_INFO)
        info_describe(run, operands->items, operands->count);
    else
        scenes_check(run, &(SceneRequest){operands->items, operands->count, options->between.items,
                                          options->between.count / 2, options->rule_files.items,
                                          options->rule_files.count});
}

int command_run(Options *options, Console *console) {
    ReportRequest *request = &options->report;
    bool is_info = options->command == COMMAND_INFO;
    bool draws = request->picture || request->show;
    request->kind = is_info                             ? REPORT_INFO
                    : options->command == COMMAND_BATCH ? REPORT_BATCH
                                                        : REPORT_CHECKS;
    request->scene_count = options->operands.count;
    options->cache.extras = (Extras){.firm = is_info, .colours = draws && !is_info};
    options->settings.status_only = request->quiet && !request->output && !draws;
    Report report;
    Error error;
    if (!operands_fit(options, &error) || !safeguard_outputs(request, &error) ||
        !report_open(&report, request, console, &error)) {
        console_say(console, error.message);
        return EXIT_NO_ANSWER;
    }
    safeguard_operands(options);
    const Question *question = &options->settings.question;
    if (question->expect == EXPECT_INSIDE &&
        (question->query.clearance > 0 || question->query.touching))
        console_say(console, "--clearance and --touching do not change what counts as inside");
    Run run = {.settings = options->settings,
               .cache.settings = options->cache,
               .listener = report_listener(&report)};
    run_checks(&run, options);
    bool written = report_close(&report, &run.totals);
    cache_free(&run.cache);
    if (!written || run.totals.errors)
        return EXIT_NO_ANSWER;
    return run.totals.failed ? EXIT_NOT_AS_EXPECTED : EXIT_AS_EXPECTED;
}
