#include "cli/commands.h"

#include "check/batch.h"
#include "check/info.h"
#include "check/operands.h"
#include "check/scenes.h"
#include "report/phrases.h"

#include <inttypes.h>

static bool operands_fit(const Options *options, Error *error) {
    size_t count = options->operands.count;
    switch (options->command) {
    case COMMAND_PAIRS:
        return count >= 2 ||
               FAIL(error, "there is no pair to compare: give two sprites or more, or one of the "
                           "commands batch, scene and info");
    case COMMAND_BATCH:
        return count <= 1 || FAIL(error, "batch takes one file, not %zu", count);
    default:
        return count || FAIL(error, "%s needs %s", COMMANDS[options->command].name,
                             COMMANDS[options->command].operands);
    }
}

/* A run may end before it has opened all that it names, and still must not write over those. */
static void announce_inputs(const Options *options) {
    Arena arena = {0};
    for (size_t i = 0; i < options->operands.count; i++) {
        SpriteSpec spec;
        Error error;
        input_announce(options->operands.items[i]);
        spec_parse(&spec, &(SpecSource){&arena, "", INPUT_STREAMS_TOO}, options->operands.items[i],
                   &error);
        if (spec.path)
            input_announce(spec.path);
    }
    for (size_t i = 0; i < options->rule_files.count; i++)
        input_announce(options->rule_files.items[i]);
    arena_free(&arena);
}

static void say_batch_totals(Bytes *text, uint64_t rows, const Totals *totals,
                             const Latencies *latencies) {
    say_count(text, rows, "row");
    say(text, ", ");
    say_count(text, totals->collisions, "collision");
    say_format(text, ", %" PRIu64 " failed, ", totals->failed);
    say_count(text, totals->errors, "error");
    if (!latencies->count)
        return;
    say(text, "; check median ");
    say_duration(text, latencies_percentile(latencies, 50));
    say(text, ", 99th percentile ");
    say_duration(text, latencies_percentile(latencies, 99));
    say(text, ", slowest ");
    say_duration(text, latencies->slowest);
}

static void run_batch(Run *run, const Options *options, Bytes *closing_words) {
    const char *file = options->operands.count ? options->operands.items[0] : "-";
    Batch batch = {file, options->syntax < 0 ? syntax_for_file(file) : (RowSyntax)options->syntax,
                   options->root};
    Latencies *latencies = must_allocate_zeros(1, sizeof *latencies);
    uint64_t rows = batch_check(run, &batch, latencies);
    if (rows)
        say_batch_totals(closing_words, rows, &run->totals, latencies);
    free(latencies);
}

static void run_checks(Run *run, const Options *options, Bytes *closing_words) {
    const Strings *operands = &options->operands;
    if (options->command == COMMAND_PAIRS)
        operands_check(run, operands->items, operands->count);
    else if (options->command == COMMAND_BATCH)
        run_batch(run, options, closing_words);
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
    if (!operands_fit(options, &error) || !report_open(&report, request, console, &error)) {
        console_say(console, error.message);
        return EXIT_NO_ANSWER;
    }
    if (request->output || request->picture)
        announce_inputs(options);
    Run run = {.settings = options->settings,
               .cache.settings = options->cache,
               .listener = report_listener(&report)};
    Bytes closing_words = {0};
    run_checks(&run, options, &closing_words);
    bool written = report_close(&report);
    if (written && closing_words.count)
        console_say(console, closing_words.items);
    free(closing_words.items);
    cache_free(&run.cache);
    if (!written || run.totals.errors)
        return EXIT_NO_ANSWER;
    return run.totals.failed ? EXIT_NOT_AS_EXPECTED : EXIT_AS_EXPECTED;
}
