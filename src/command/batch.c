/* One check for each row of a stream. */
#include "base/path.h"
#include "command/command.h"
#include "command/latency.h"
#include "finding/baseline.h"
#include "finding/pass.h"
#include "read/batch/rows.h"
#include "run/loaded_sprite.h"
#include "run/pair.h"

/* Rows are read this far ahead, so that the images they name can be loaded side by side. */
enum { WINDOW_ROWS = 128 };

typedef struct Queued {
    Row row;
    const char *failure; /* of a row that could not be read */
} Queued;

typedef struct Checker {
    Run *run;
    const char *file;
    Arena arena;
    RowReader reader;
    size_t count;
    Queued window[WINDOW_ROWS];
    Latencies latencies;
    bool has_doubted_an_origin;
} Checker;

static void load_ahead(Checker *checker, size_t from) {
    Cache *cache = &checker->run->cache;
    for (size_t i = from; i < checker->count; i++) {
        for (int side = 0; side < 2 && !checker->window[i].failure; side++) {
            const SpriteSpec *spec = &checker->window[i].row.sprites[side];
            if (spec->asset.path)
                cache_want(cache, cache_entry(cache, &spec->asset));
        }
    }
    cache_load_ahead(cache);
}

static bool take_side(Checker *checker, size_t index, int side, ReportedSprite *subject,
                      PairRecord *record, Error *error) {
    Run *run = checker->run;
    LoadedSprite loaded = loaded_new(run, &checker->window[index].row.sprites[side]);
    if (loaded.cached && !cached_is_loaded(loaded.cached) && run->cache.settings.jobs != 1)
        load_ahead(checker, index);
    /* The command line refuses such an origin, but a stored file of rows must go on opening. */
    if (spec_has(loaded.spec, KEY_ORIGIN) && !checker->has_doubted_an_origin &&
        !spec_origin_is_likely(loaded.spec, error)) {
        checker->has_doubted_an_origin = true;
        run_note(run, error->message);
    }
    if (!loaded_load(&loaded, run, error))
        return false;
    if (loaded_frame_count(&loaded) > 1)
        return FAIL(error, "%s: this selects %u frames, and a row takes one; name it with #FRAME",
                    loaded.spec->label, loaded_frame_count(&loaded));
    if (!loaded_prepare(&loaded, run, record->steps, error) ||
        !loaded_place(&loaded, 0, &subject->mover, error))
        return false;
    loaded_describe(&loaded, 0, subject);
    subject->source = loaded.spec->shape ? NULL : path_base_name(loaded.spec->asset.path);
    record->record.load_ns += loaded_claim_load_ns(&loaded);
    return true;
}

static bool check_row(Checker *checker, size_t index, Error *error) {
    Run *run = checker->run;
    const Queued *queued = &checker->window[index];
    if (queued->failure)
        return FAIL(error, "%s", queued->failure);
    ReportedSprite a;
    ReportedSprite b;
    PairRecord record = {.record = {&PAIR_RECORD, .file = checker->file, .line = queued->row.line,
                                    .name = queued->row.name, .meta = queued->row.meta, .a = &a,
                                    .b = &b},
                         .timed = true,
                         .question = &queued->row.question,
                         .steps = run->settings.steps};
    if (!take_side(checker, index, 0, &a, &record, error) ||
        !take_side(checker, index, 1, &b, &record, error) ||
        !pair_answer_alone(run, &record, error))
        return false;
    latencies_add(&checker->latencies, record.record.check_ns);
    record.ok |= run->baseline && pass_accepts(run, &record.record);
    pair_emit(run, &record);
    return true;
}

static void fail_at(const Checker *checker, const Row *row, Error *error) {
    error_locate(error, path_to_show(checker->file), row ? row->line : 0);
    run_emit_row_error(checker->run, error,
                       (Record){.file = checker->file,
                                .name = row ? row->name : NULL,
                                .meta = row ? row->meta : NULL});
}

/* Takes the rows that can be had without waiting. A FAILED one ends the window. */
static Progress fill_window(Checker *checker) {
    arena_reset(&checker->arena);
    Progress progress = PROGRESS_READY;
    Error error;
    for (checker->count = 0; checker->count < WINDOW_ROWS && progress != PROGRESS_FAILED;) {
        Queued *queued = &checker->window[checker->count];
        progress = rows_next(&checker->reader, &queued->row, &error);
        if (progress == PROGRESS_STARVED || progress == PROGRESS_ENDED)
            break;
        queued->failure =
            progress == PROGRESS_READY ? NULL : arena_string(&checker->arena, error.message);
        checker->count++;
    }
    return progress;
}

static bool read_more(Checker *checker) {
    Run *run = checker->run;
    LineBuffer *lines = &checker->reader.lines;
    if (input_would_wait(lines->input) && !run->listener.before_wait(run->listener.context))
        return false;
    /* Whoever writes the rows may have rewritten an image since the last ones. */
    if (lines->input->is_stream)
        cache_doubt(&run->cache);
    Error error;
    if (line_buffer_fill(lines, &error))
        return true;
    fail_at(checker, NULL, &error);
    return false;
}

static void say_totals(Bytes *text, uint64_t rows, const Checker *checker) {
    const Latencies *latencies = &checker->latencies;
    say_counts(text, rows, "row", &checker->run->totals);
    if (!latencies->count)
        return;
    say(text, "; check median ");
    say_duration(text, latencies_percentile(latencies, 50));
    say(text, ", 99th percentile ");
    say_duration(text, latencies_percentile(latencies, 99));
    say(text, ", slowest ");
    say_duration(text, latencies->slowest);
}

static void check_rows(Checker *checker) {
    Run *run = checker->run;
    uint64_t rows = 0;
    Error error;
    for (bool more = true; more && !run->stopped;) {
        Progress progress = fill_window(checker);
        for (size_t i = 0; i < checker->count && !run->stopped; i++, rows++) {
            if (!check_row(checker, i, &error))
                fail_at(checker, &checker->window[i].row, &error);
            cache_trim(&run->cache);
        }
        rows -= progress == PROGRESS_FAILED && rows;
        more = progress == PROGRESS_STARVED
                   ? read_more(checker)
                   : progress != PROGRESS_ENDED && progress != PROGRESS_FAILED;
    }
    if (!rows && !run->totals.errors) {
        error_set(&error, "it holds no row, so nothing was checked");
        fail_at(checker, NULL, &error);
    }
    if (run->baseline && !run->stopped)
        baseline_note_finished(run->baseline, &(Record){.file = checker->file});
    pass_count_stale(run);
    run_add_to_extent(run, rows, "row");
    if (rows)
        say_totals(&run->last_words, rows, checker);
}

static void check_batch(Run *run, const Request *request) {
    const char *file = request->operands.count ? request->operands.items[0] : "-";
    Checker *checker = must_allocate_zeros(1, sizeof *checker);
    checker->run = run;
    checker->file = file;
    Input input;
    Error error;
    if (input_open(&input, run->files, file, INPUT_STREAMS_TOO, &error)) {
        Arena paths = {0};
        const char *folder = input.is_stream ? "" : path_folder(&paths, file);
        checker->reader = (RowReader){
            .lines = {.input = &input},
            .syntax = request->syntax < 0 ? syntax_for_file(file) : (RowSyntax)request->syntax,
            .source = {&checker->arena, request->root ? request->root : folder, INPUT_FILES_ONLY},
            .usual = run->settings.question};
        check_rows(checker);
        rows_free(&checker->reader);
        input_close(&input);
        arena_free(&paths);
    } else {
        fail_at(checker, NULL, &error);
    }
    arena_free(&checker->arena);
    free(checker);
}

const Command BATCH_COMMAND = {
    .name = "batch",
    .operands = "[FILE]",
    .purpose = "one check for each row",
    .about =
        "Checks one pair of sprites for each row of FILE, or of stdin. The rows are CSV, JSON\n"
        "Lines, or lines with two sprites as you would type them.\n",
    .examples = "spritehit batch checks.csv --output report.xml\n"
                "echo 'ship.png@0,0 rock.png@40,25' | spritehit batch --json\n",
    .most_operands = 1,
    .takes =
        TAKES_SPRITES | TAKES_QUESTION | TAKES_SLACK | TAKES_ROWS | TAKES_BASELINE | TAKES_UPDATE,
    .families = GIVES_VERDICTS | GIVES_PAIRS | GIVES_ROWS,
    .run = check_batch,
};
