#include "cli/safeguard.h"

#include "base/clash.h"
#include "image/png_write.h"
#include "read/batch/rows.h"
#include "read/document.h"

enum { SAMPLE_SIZE = 1 << 16 };

/* A report may quote anything, so it is told by how it starts. */
static bool is_our_report(const char *text) {
    static const char *const STARTS[] = {"{\"type\":\"pair\"",
                                         "{\"type\":\"miss\"",
                                         "{\"type\":\"image\"",
                                         "{\"type\":\"error\"",
                                         "{\"type\":\"summary\"",
                                         "type,file,line,",
                                         "type,source,",
                                         "collide ",
                                         "clear ",
                                         "miss ",
                                         "error ",
                                         "passed ",
                                         "failed ",
                                         "::",
                                         "spritehit: ",
                                         "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites"};
    for (size_t i = 0; i < COUNT_OF(STARTS); i++)
        if (!strncmp(text, STARTS[i], strlen(STARTS[i])))
            return true;
    return false;
}

static bool holds_input_text(char *text) {
    static const char *const MARKS[] = {
        "\"sprites\"",   "\"rules\"",     "\"a\"", "\"layers\"", "\"tileset\"",
        "\"frames\"",    "\"tilewidth\"", "<map",  "<tileset",   "<template",
        "<TextureAtlas", "bounds:",       "xy:"};
    if (is_our_report(text))
        return false;
    for (size_t i = 0; i < COUNT_OF(MARKS); i++)
        if (strstr(text, MARKS[i]))
            return true;
    size_t skipped = 0;
    text_start(text, strlen(text), &skipped, &(Error){0});
    char *rest = text + skipped;
    for (int line = 0; rest && line < HEADER_SEARCH_LINES; line++)
        if (csv_is_header(strsep(&rest, "\r\n")))
            return true;
    return false;
}

static bool may_replace(const char *path, Error *error) {
    Input input;
    if (!path || !file_stamp(path, &(FileStamp){0}) ||
        !input_open(&input, path, INPUT_FILES_ONLY, error))
        return true;
    size_t size = input.size < SAMPLE_SIZE ? input.size : SAMPLE_SIZE;
    uint8_t *sample = must_allocate_zeros(size + 1, 1);
    bool precious = input_read(&input, 0, sample, size, error) &&
                    (image_recognised(sample, size) ? !is_our_png(sample, size)
                                                    : holds_input_text((char *)sample));
    free(sample);
    input_close(&input);
    return !precious ||
           FAIL(
               error,
               "%s: this looks like an input, so it is not replaced; name another file, or delete it first",
               path);
}

bool safeguard_outputs(const ReportRequest *request, Error *error) {
    return may_replace(request->output, error) && may_replace(request->picture, error);
}

static void count_as_input(const char *path) {
    FileStamp stamp;
    if (path && file_stamp(path, &stamp))
        clash_with_input(stamp);
}

void safeguard_operands(const Options *options) {
    if (!options->report.output && !options->report.picture)
        return;
    Arena arena = {0};
    for (size_t i = 0; i < options->operands.count; i++) {
        SpriteSpec spec;
        Error error;
        spec_parse(&spec, &(SpecSource){&arena, "", INPUT_STREAMS_TOO}, options->operands.items[i],
                   &error);
        count_as_input(spec.path);
        count_as_input(options->operands.items[i]);
    }
    for (size_t i = 0; i < options->rule_files.count; i++)
        count_as_input(options->rule_files.items[i]);
    arena_free(&arena);
}
