/* One report, in one format, on its way to one place. */
#pragma once

#include "base/memory.h"
#include "base/writer.h"
#include "check/record.h"

typedef enum ReportKind { REPORT_CHECKS, REPORT_BATCH, REPORT_INFO } ReportKind;

typedef struct Printer {
    const struct Format *format;
    Writer *out; /* NULL when nothing is printed */
    ReportKind kind;
    bool colour;
    void *state;
    Bytes phrase; /* for the format to build text in */
} Printer;

/* Only `record` is required. */
typedef struct Format {
    const char *name;
    const char *extensions[3]; /* that choose it for --output */
    bool only_for_checks;
    void (*begin)(Printer *printer);
    void (*record)(Printer *printer, const Record *record);
    void (*catch_up)(Printer *printer); /* writes what it has held back */
    void (*end)(Printer *printer);
} Format;

enum { FORMAT_TEXT, FORMAT_JSON, FORMAT_CSV, FORMAT_GITHUB, FORMAT_JUNIT, FORMAT_COUNT };

extern const Format FORMATS[FORMAT_COUNT];

/* Text unless the extension says otherwise. */
const Format *format_for_file(const char *path);

void text_begin(Printer *printer);
void text_record(Printer *printer, const Record *record);
void text_catch_up(Printer *printer);
void text_end(Printer *printer);
void json_record(Printer *printer, const Record *record);
void csv_begin(Printer *printer);
void csv_record(Printer *printer, const Record *record);
void github_record(Printer *printer, const Record *record);
void junit_begin(Printer *printer);
void junit_record(Printer *printer, const Record *record);
void junit_end(Printer *printer);
