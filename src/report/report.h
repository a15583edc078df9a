/* Sends a run's records wherever they were asked for: the terminal, a file, a picture. */
#pragma once

#include "base/output.h"
#include "record/summary.h"
#include "report/console.h"
#include "report/gallery.h"
#include "report/printer.h"

typedef struct ReportRequest {
    unsigned families;    /* of the records that it will get */
    const Format *format; /* NULL when not given */
    const char *output, *picture;
    bool quiet, show, force;
} ReportRequest;

typedef struct Report {
    ReportRequest request;
    Console *console;
    Writer *standard_output;
    Output output, picture;
    Printer to_terminal, to_file;
    Gallery for_picture, for_show;
    bool shares_terminal; /* with the progress line */
    uint64_t records;
} Report;

/* Call it before any input is opened. After success, call report_close. */
bool report_open(Report *report, const ReportRequest *request, Files *files, Console *console,
                 Error *error);
/* That of its file, if it has one. */
const Format *report_format(const Report *report);
bool report_has_text(const Report *report);
Listener report_listener(Report *report);
/* False if something could not be written, which it has said unless the reader has gone. */
bool report_close(Report *report, const Totals *totals);
