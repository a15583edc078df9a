#include "report/printer.h"

#include "base/path.h"

#include <strings.h>

const Format FORMATS[FORMAT_COUNT] = {
    [FORMAT_TEXT] = {"text", {NULL}, false, text_begin, text_record, text_catch_up, text_end},
    [FORMAT_JSON] = {"json", {".json", ".jsonl", ".ndjson"}, false, NULL, json_record, NULL, NULL},
    [FORMAT_CSV] = {"csv", {".csv"}, false, csv_begin, csv_record, NULL, NULL},
    [FORMAT_GITHUB] = {"github", {NULL}, true, NULL, github_record, NULL, NULL},
    [FORMAT_JUNIT] = {"junit", {".xml"}, true, junit_begin, junit_record, NULL, junit_end},
};

const Format *format_for_file(const char *path) {
    for (const Format *format = FORMATS; format < FORMATS + FORMAT_COUNT; format++)
        for (size_t i = 0; i < COUNT_OF(format->extensions) && format->extensions[i]; i++)
            if (!strcasecmp(path_extension(path), format->extensions[i]))
                return format;
    return &FORMATS[FORMAT_TEXT];
}
