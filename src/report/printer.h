/* One report, in one format, on its way to one place. */
#pragma once

#include "base/output.h"
#include "record/record.h"

typedef struct Printer {
    const struct Format *format;
    Writer *out;       /* NULL when nothing is printed */
    unsigned families; /* of the records that it may get */
    bool colour;
    const char *in_file;         /* the path that it is written to, or NULL */
    size_t width;                /* of the terminal that it goes to; else 0 */
    const struct Totals *totals; /* of the run, once that is over */
    void *state;
    Bytes phrase; /* for the format to build text in */
} Printer;

/* `begin`, `catch_up` and `end` may be NULL. */
typedef struct Format {
    const char *name;
    const char *extensions[3]; /* that choose it for --output */
    unsigned needs;            /* the family of records that it is for, or 0 for all */
    bool illustrates;
    bool (*wrote)(const Glimpse *file); /* whether the file is a report in this format */
    void (*begin)(Printer *printer);
    void (*record)(Printer *printer, const Record *record);
    void (*catch_up)(Printer *printer); /* writes what it has held back */
    void (*end)(Printer *printer);
} Format;

enum {
    FORMAT_TEXT,
    FORMAT_JSON,
    FORMAT_CSV,
    FORMAT_GITHUB,
    FORMAT_JUNIT,
    FORMAT_SARIF,
    FORMAT_HTML,
    FORMAT_GODOT,
    FORMAT_TILED,
    FORMAT_COUNT
};

extern const Format FORMATS[FORMAT_COUNT];

static inline bool format_serves(const Format *format, unsigned families) {
    return (families & format->needs) == format->needs;
}

/* Text unless the extension says otherwise. */
const Format *format_for_file(const char *path);

/* A report in any of the formats. */
extern const OutputKind REPORT_OUTPUT;

/* Text has no mark of its own, so in a file it ends with a line by which it can be known. */
void put_last_line(Printer *printer);

/* GitHub takes a path to start at the workspace, wherever the step runs. */
const char *path_in_the_workspace(Arena *arena, const char *file);

bool sarif_wrote(const Glimpse *file);
bool json_wrote(const Glimpse *file);
bool csv_wrote(const Glimpse *file);
bool junit_wrote(const Glimpse *file);
bool html_wrote(const Glimpse *file);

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
void sarif_begin(Printer *printer);
void sarif_record(Printer *printer, const Record *record);
void sarif_end(Printer *printer);
void html_begin(Printer *printer);
void html_record(Printer *printer, const Record *record);
void html_end(Printer *printer);
bool hit_boxes_wrote(const Glimpse *file);
void hit_boxes_begin(Printer *printer);
void godot_record(Printer *printer, const Record *record);
void godot_end(Printer *printer);
void tiled_record(Printer *printer, const Record *record);
void tiled_end(Printer *printer);
