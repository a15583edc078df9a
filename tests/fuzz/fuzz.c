#include "fuzz/fuzz.h"

#include "finding/ids.h"
#include "report/printer.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

static char path[64];
static Printer printers[FORMAT_COUNT];
static Ids ids;

static void remove_file(void) {
    unlink(path);
}

/* It lies in the current folder, since that is where the paths inside it start. */
const char *fuzz_file(const uint8_t *data, size_t size) {
    if (!*path) {
        snprintf(path, sizeof path, "fuzz-input-%d", (int)getpid());
        atexit(remove_file);
    }
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(data, 1, size, file) != size || fclose(file))
        abort();
    return path;
}

static bool take_record(void *context, const Record *record) {
    enum { ENOUGH_RECORDS = 50 };
    unsigned families = record_outcome(record) == OUTCOME_DESCRIBED ? GIVES_FRAMES : GIVES_VERDICTS;
    for (int i = 0; i < FORMAT_COUNT; i++)
        if (format_serves(&FORMATS[i], families))
            FORMATS[i].record(&printers[i], record);
    return ++*(int *)context < ENOUGH_RECORDS;
}

static bool go_on(__attribute__((unused)) void *context) {
    return true;
}

static void take_note(__attribute__((unused)) void *context, const char *message) {
    put_text(printers[0].out, message);
}

Run fuzz_run_begin(void) {
    static Files files;
    static int records;
    records = 0;
    Writer *nowhere = writer_new(open("/dev/null", O_WRONLY));
    for (int i = 0; i < FORMAT_COUNT; i++) {
        printers[i] = (Printer){.format = &FORMATS[i], .out = nowhere, .families = ~0U};
        if (FORMATS[i].begin)
            FORMATS[i].begin(&printers[i]);
    }
    return (Run){.settings = {.steps = -1, .max_hits = 20},
                 .files = &files,
                 .cache = {.settings = {.jobs = 1, .budget = 1 << 16}, .files = &files},
                 .listener = {&records, take_record, go_on, take_note, NULL, NULL},
                 .ids = &ids};
}

void fuzz_run_end(Run *run) {
    for (int i = 0; i < FORMAT_COUNT; i++) {
        printers[i].totals = &run->totals;
        if (FORMATS[i].end)
            FORMATS[i].end(&printers[i]);
        free(printers[i].phrase.items);
    }
    close(printers[0].out->descriptor);
    free(printers[0].out);
    ids_free(&ids);
    ids = (Ids){0};
    run_free(run);
    files_free(run->files);
    *run->files = (Files){0};
}

void fuzz_level(const char *file) {
    Run run = fuzz_run_begin();
    SCENE_COMMAND.run(&run,
                      &(Request){STRINGS(file), .between = STRINGS("*", "shape:*", "*", "*")});
    fuzz_run_end(&run);
}

void fuzz_frames(const char *file, const char *const endings[3]) {
    Arena arena = {0};
    const char *sprites[3];
    for (size_t i = 0; i < COUNT_OF(sprites); i++)
        sprites[i] = arena_format(&arena, "%s%s", file, endings[i]);
    Run run = fuzz_run_begin();
    run.cache.settings.extras.firm = run.cache.settings.lockstep = true;
    INFO_COMMAND.run(&run, &(Request){.operands = {sprites, COUNT_OF(sprites), 0}});
    fuzz_run_end(&run);
    arena_free(&arena);
}
