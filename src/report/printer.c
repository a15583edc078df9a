#include "report/printer.h"

#include "base/path.h"

#include <strings.h>

static const char LAST_LINE[] = "(end of the spritehit report)\n";

static bool has_last_line(const Glimpse *file) {
    size_t length = strlen(LAST_LINE);
    return file->size >= length && !strcmp(file->tail + file->size - length, LAST_LINE);
}

const Format FORMATS[FORMAT_COUNT] = {
    {"text", .wrote = has_last_line, text_begin, text_record, text_catch_up, text_end},
    {"json", {".json", ".jsonl", ".ndjson"}, .wrote = json_wrote, .record = json_record},
    {"csv", {".csv"}, .wrote = csv_wrote, csv_begin, csv_record},
    {"github", .needs = GIVES_VERDICTS, .wrote = has_last_line, .record = github_record,
     .end = put_last_line},
    {"junit",
     {".xml"},
     GIVES_VERDICTS,
     .wrote = junit_wrote,
     junit_begin,
     junit_record,
     .end = junit_end},
    {"sarif",
     {".sarif"},
     GIVES_VERDICTS,
     .wrote = sarif_wrote,
     sarif_begin,
     sarif_record,
     .end = sarif_end},
    {"html",
     {".html", ".htm"},
     GIVES_VERDICTS,
     true,
     html_wrote,
     html_begin,
     html_record,
     .end = html_end},
    {"godot",
     {".tscn"},
     GIVES_OUTLINES,
     .wrote = hit_boxes_wrote,
     hit_boxes_begin,
     godot_record,
     .end = godot_end},
    {"tiled",
     {".tsx"},
     GIVES_OUTLINES,
     .wrote = hit_boxes_wrote,
     hit_boxes_begin,
     tiled_record,
     .end = tiled_end},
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

const OutputKind REPORT_OUTPUT = {"report", .is_one = is_report};

void put_last_line(Printer *printer) {
    if (printer->in_file)
        put_text(printer->out, LAST_LINE);
}
