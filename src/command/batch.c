/*
 * One check for each row of a stream. Rows are taken a window at a time. Only the taking and the
 * telling are done in order, so a crew can parse and check the windows of a long file side by side.
 */
#include "base/path.h"
#include "command/command.h"
#include "command/latency.h"
#include "finding/baseline.h"
#include "finding/pass.h"
#include "read/batch/rows.h"
#include "run/crew.h"
#include "run/loaded_sprite.h"
#include "run/pair.h"

#include <stdatomic.h>

/* More threads than this would only wait for their turn to write. */
enum { WINDOW_ROWS = 512, BYTES_WORTH_A_CREW = 1 << 20, MOST_THREADS = 3 };

typedef struct Queued {
    Row row;
    const char *failure; /* why it has no answer, or NULL */
    const char *doubt;   /* about an origin, or NULL */
    bool is_no_row;      /* the failure is the input's, and ends it */
    ReportedSprite sprites[2];
    PairRecord record;
} Queued;

typedef struct Batch {
    Run *run;
    const char *file;

    /* These are for the thread that takes a window. */
    RowReader reader;
    bool has_ended;
    struct Checker
        *_Atomic sole; /* the one thread that goes on once masks fill the cache; or NULL */

    /* These are for the thread whose turn it is. */
    Latencies latencies;
    uint64_t rows;
    bool has_doubted_an_origin;
} Batch;

/* What one thread has. */
typedef struct Checker {
    Batch *batch;
    Run *run;
    /* These are copies, since memory that another thread is writing beside is slow to read. */
    const char *file;
    RowFormat format;

    Arena arena;
    size_t count;
    Queued window[WINDOW_ROWS];
} Checker;

static void load_ahead(Checker *checker, const Queued *from) {
    Cache *cache = &checker->run->cache;
    for (const Queued *queued = from; queued < checker->window + checker->count; queued++)
        for (int side = 0; side < 2 && !queued->failure; side++)
            if (queued->row.sprites[side].asset.path)
                cache_want(cache, cache_entry(cache, &queued->row.sprites[side].asset));
    cache_load_ahead(cache);
}

static bool take_side(Checker *checker, Queued *queued, int side, Error *error) {
    Run *run = checker->run;
    ReportedSprite *subject = &queued->sprites[side];
    LoadedSprite loaded = loaded_new(run, &queued->row.sprites[side]);
    if (loaded.cached && !cached_is_loaded(loaded.cached) && run->cache.settings.jobs != 1)
        load_ahead(checker, queued);
    /* The command line refuses such an origin, but a stored file of rows must go on opening. */
    if (spec_has(loaded.spec, KEY_ORIGIN) && !queued->doubt &&
        !spec_origin_is_likely(loaded.spec, error))
        queued->doubt = arena_string(&checker->arena, error->message);
    if (!loaded_load(&loaded, run, error))
        return false;
    if (loaded_frame_count(&loaded) > 1)
        return FAIL(error, "%s: this selects %u frames, and a row takes one; name it with #FRAME",
                    loaded.spec->label, loaded_frame_count(&loaded));
    if (!loaded_prepare(&loaded, run, run->settings.steps, error) ||
        !loaded_place(&loaded, 0, &subject->mover, error))
        return false;
    loaded_describe(&loaded, 0, subject);
    subject->source = loaded.spec->shape ? NULL : path_base_name(loaded.spec->asset.path);
    queued->record.record.load_ns += loaded_claim_load_ns(&loaded);
    return true;
}

static bool answer_row(Checker *checker, Queued *queued, Error *error) {
    queued->record =
        (PairRecord){.record = {&PAIR_RECORD, .file = checker->file, .line = queued->row.line,
                                .name = queued->row.name, .meta = queued->row.meta,
                                .a = &queued->sprites[0], .b = &queued->sprites[1]},
                     .timed = true,
                     .question = &queued->row.question,
                     .steps = checker->run->settings.steps};
    return take_side(checker, queued, 0, error) && take_side(checker, queued, 1, error) &&
           pair_answer_alone(checker->run, &queued->record, error);
}

static void tell_failure(Run *run, const char *file, const Row *row, const char *message) {
    Error error;
    error_set(&error, "%s", message);
    error_locate(&error, path_to_show(file), row->line);
    run_emit_row_error(run, &error, (Record){.file = file, .name = row->name, .meta = row->meta});
}

static void tell_rows(Checker *checker, size_t first, size_t end) {
    Batch *batch = checker->batch;
    Run *run = checker->run;
    run_await_turn(run);
    for (Queued *queued = checker->window + first; queued < checker->window + end && !run->stopped;
         queued++) {
        batch->rows += !queued->is_no_row;
        if (queued->doubt && !batch->has_doubted_an_origin) {
            batch->has_doubted_an_origin = true;
            run_note(run, queued->doubt);
        }
        if (queued->failure) {
            tell_failure(run, batch->file, &queued->row, queued->failure);
            continue;
        }
        latencies_add(&batch->latencies, queued->record.record.check_ns);
        queued->record.ok |= run->baseline && pass_accepts(run, &queued->record.record);
        pair_emit(run, &queued->record);
    }
}

/* Threads that each had a part of the cache would load the same images again and again. */
static void make_room(Checker *checker) {
    Cache *cache = &checker->run->cache;
    if (atomic_compare_exchange_strong(&checker->batch->sole, &(Checker *){NULL}, checker))
        cache->settings.budget = checker->batch->run->cache.settings.budget;
    cache_trim(cache);
}

/* A record borrows its masks, so those so far are told before any mask is dropped. */
static void check_window(void *state, size_t item) {
    (void)item;
    Checker *checker = state;
    const Cache *cache = &checker->run->cache;
    Error error;
    for (Queued *queued = checker->window; queued < checker->window + checker->count; queued++)
        if (!queued->failure && !row_parse(&checker->format, &checker->arena, &queued->row, &error))
            queued->failure = arena_string(&checker->arena, error.message);
    size_t told = 0;
    for (size_t i = 0; i < checker->count && !checker->run->stopped; i++) {
        if (!checker->window[i].failure && !answer_row(checker, &checker->window[i], &error))
            checker->window[i].failure = arena_string(&checker->arena, error.message);
        if (cache->bytes <= cache->settings.budget && i + 1 < checker->count)
            continue;
        tell_rows(checker, told, i + 1);
        told = i + 1;
        if (cache->bytes > cache->settings.budget)
            make_room(checker);
    }
}

/* Gives PROGRESS_STARVED if there is more to take now. Only a thread that works alone can have to
 * wait. */
static Progress read_more(Checker *checker, Error *error) {
    const Listener *listener = &checker->batch->run->listener;
    LineBuffer *lines = &checker->batch->reader.lines;
    if (input_would_wait(lines->input) && !listener->before_wait(listener->context)) {
        checker->batch->run->stopped = true;
        return PROGRESS_ENDED;
    }
    /* Whoever writes the rows may have rewritten an image since the last ones. */
    if (lines->input->is_stream)
        cache_doubt(&checker->run->cache);
    return line_buffer_fill(lines, error) ? PROGRESS_STARVED : PROGRESS_FAILED;
}

/*
 * Takes the rows that can be had without waiting, and waits only if there is none. A file's windows
 * are all full, since a thread that got a short one would stand idle until its turn.
 */
static bool take_window(void *state) {
    Checker *checker = state;
    Batch *batch = checker->batch;
    if (batch->sole && batch->sole != checker) {
        cache_clear(&checker->run->cache);
        return false;
    }
    arena_reset(&checker->arena);
    Error error;
    for (checker->count = 0; checker->count < WINDOW_ROWS && !batch->has_ended;) {
        Queued *queued = &checker->window[checker->count];
        Progress progress = rows_next(&batch->reader, &checker->arena, &queued->row, &error);
        if (progress == PROGRESS_STARVED && checker->count && batch->reader.lines.input->is_stream)
            break;
        if (progress == PROGRESS_STARVED) {
            queued->row.line = 0;
            progress = read_more(checker, &error);
        }
        batch->has_ended = progress == PROGRESS_ENDED || progress == PROGRESS_FAILED;
        if (progress == PROGRESS_STARVED || progress == PROGRESS_ENDED)
            continue;
        queued->failure =
            progress == PROGRESS_READY ? NULL : arena_string(&checker->arena, error.message);
        queued->doubt = NULL;
        queued->is_no_row = progress == PROGRESS_FAILED;
        checker->count++;
    }
    checker->format = batch->reader.format;
    return checker->count;
}

static void *begin_checker(void *batch, Run *own) {
    Checker *checker = must_allocate_zeros(1, sizeof *checker);
    checker->batch = batch;
    checker->run = own;
    checker->file = checker->batch->file;
    own->cache.settings.jobs = checker->batch->run->cache.settings.jobs;
    return checker;
}

static void end_checker(void *state) {
    Checker *checker = state;
    arena_free(&checker->arena);
    free(checker);
}

static void say_totals(Bytes *text, const Batch *batch) {
    const Latencies *latencies = &batch->latencies;
    say_counts(text, batch->rows, "row", &batch->run->totals);
    if (!latencies->count)
        return;
    say(text, "; check median ");
    say_duration(text, latencies_percentile(latencies, 50));
    say(text, ", 99th percentile ");
    say_duration(text, latencies_percentile(latencies, 99));
    say(text, ", slowest ");
    say_duration(text, latencies->slowest);
}

static void check_rows(Batch *batch) {
    Run *run = batch->run;
    const Input *input = batch->reader.lines.input;
    bool is_long = !input->is_stream && input->size >= BYTES_WORTH_A_CREW;
    crew_do(run, &(Task){is_long ? MOST_THREADS : 1, batch, begin_checker, check_window,
                         end_checker, .take = take_window});
    if (!batch->rows && !run->totals.errors && !run->stopped)
        tell_failure(run, batch->file, &(Row){0}, "it holds no row, so nothing was checked");
    if (run->baseline && !run->stopped)
        baseline_note_finished(run->baseline, &(Record){.file = batch->file});
    pass_count_stale(run);
    run_add_to_extent(run, batch->rows, "row");
    if (batch->rows)
        say_totals(&run->last_words, batch);
}

static void check_batch(Run *run, const Request *request) {
    const char *file = request->operands.count ? request->operands.items[0] : "-";
    Input input;
    Error error;
    if (!input_open(&input, run->files, file, INPUT_STREAMS_TOO, &error)) {
        tell_failure(run, file, &(Row){0}, error.message);
        return;
    }
    const char *folder = input.is_stream ? "" : path_folder(&run->arena, file);
    Batch *batch = must_allocate_zeros(1, sizeof *batch);
    batch->run = run;
    batch->file = file;
    batch->reader = (RowReader){
        .lines = {.input = &input},
        .format = {request->syntax < 0 ? syntax_for_file(file) : (RowSyntax)request->syntax,
                   request->root ? request->root : folder, .usual = run->settings.question}};
    check_rows(batch);
    rows_free(&batch->reader);
    free(batch);
    input_close(&input);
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
