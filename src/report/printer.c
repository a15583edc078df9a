#include "report/printer.h"

#include "base/path.h"

#include <strings.h>

const Format FORMATS[FORMAT_COUNT] = {
    [FORMAT_TEXT] =
        {"text", {NULL}, false, has_last_line, text_begin, text_record, text_catch_up, text_end},
    [FORMAT_JSON] =
        {"json", {".json", ".jsonl", ".ndjson"}, false, json_wrote, NULL, json_record, NULL, NULL},
    [FORMAT_CSV] = {"csv", {".csv"}, false, csv_wrote, csv_begin, csv_record, NULL, NULL},
    [FORMAT_GITHUB] =
        {"github", {NULL}, true, has_last_line, NULL, github_record, NULL, put_last_line},
    [FORMAT_JUNIT] =
        {"junit", {".xml"}, true, junit_wrote, junit_begin, junit_record, NULL, junit_end},
};

const Format *format_for_file(const char *path) {
    for (const Format *format = FORMATS; format < FORMATS + FORMAT_COUNT; format++)
        for (size_t i = 0; i < COUNT_OF(format->extensions) && format->extensions[i]; i++)
            if (!strcasecmp(path_extension(path), format->extensions[i]))
                return format;
    return &FORMATS[FORMAT_TEXT];
}

static bool is_report(const Glimpse *file) {
    for (const Format *format = FORMATS; format < FORMATS + FORMAT_COUNT; format++)
        if (format->wrote(file))
            return true;
    return false;
}

const OutputKind REPORT_OUTPUT = {"report", is_report};

static const char LAST_LINE[] = "(end of the spritehit report)\n";

void put_last_line(Printer *printer) {
    if (printer->in_file)
        put_text(printer->out, LAST_LINE);
}

bool has_last_line(const Glimpse *file) {
    size_t length = strlen(LAST_LINE);
    return file->size >= length && !strcmp(file->tail + file->size - length, LAST_LINE);
}
