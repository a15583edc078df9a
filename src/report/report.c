#include "report/report.h"

#include "base/path.h"
#include "base/phrases.h"
#include "base/system.h"
#include "image/image.h"
#include "image/png_write.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>

static void start_printer(Printer *printer, const Format *format, Writer *out, unsigned families) {
    *printer = (Printer){.format = format, .out = out, .families = families};
    int columns = 0;
    if (out->descriptor == SYSTEM_STDOUT && system_is_terminal(SYSTEM_STDOUT))
        system_terminal_size(SYSTEM_STDOUT, &columns, &(int){0});
    printer->width = (size_t)columns;
    if (format->begin)
        format->begin(printer);
}

static void end_printer(Printer *printer) {
    if (printer->out && printer->format->end)
        printer->format->end(printer);
    free(printer->phrase.items);
}

static bool open_files(Report *report, Files *files, Error *error) {
    const ReportRequest *request = &report->request;
    return (!request->output || output_open(&report->output, files, request->output, REPORT_OUTPUT,
                                            request->force, error)) &&
           (!request->picture || output_open(&report->picture, files, request->picture,
                                             PICTURE_OUTPUT, request->force, error));
}

/* Half blocks would spoil a report for programs. */
static int stream_for_show(const Report *report) {
    const Printer *printer = &report->to_terminal;
    return !printer->out || printer->format == &FORMATS[FORMAT_TEXT] ? SYSTEM_STDOUT
                                                                     : SYSTEM_STDERR;
}

bool report_open(Report *report, const ReportRequest *request, Files *files, Console *console,
                 Error *error) {
    *report = (Report){.request = *request, .console = console};
    const Format *text = &FORMATS[FORMAT_TEXT];
    const Format *format = request->format   ? request->format
                           : request->output ? format_for_file(request->output)
                                             : text;
    if (format->needs == GIVES_OUTLINES && !format_serves(format, request->families))
        return FAIL(error, "the format %s holds hit boxes; it is for 'spritehit outline'",
                    format->name);
    if (!format_serves(format, request->families))
        return FAIL(error,
                    "this command checks nothing, so it has no %s report; use text, json or csv",
                    format->name);
    if (request->output && ends_in_any(request->output, IMAGE_ENDINGS))
        return FAIL(
            error,
            "%s: --output writes a report, not an image; for a picture, use --picture FILE.png",
            request->output);
    if (!open_files(report, files, error)) {
        output_discard(&report->output);
        output_discard(&report->picture);
        return false;
    }
    report->standard_output = writer_new(SYSTEM_STDOUT);
    if (request->output)
        start_printer(&report->to_file, format, report->output.writer, request->families);
    report->to_file.in_file = report->output.draft.path;
    if (!request->quiet) {
        start_printer(&report->to_terminal, request->output ? text : format,
                      report->standard_output, request->families);
        report->to_terminal.colour = system_wants_colour(SYSTEM_STDOUT);
    }
    console_start_progress(console);
    report->shares_terminal = !request->quiet && system_is_terminal(SYSTEM_STDOUT);
    report->for_picture.plan = plan_for_file();
    if (request->show) {
        int columns;
        int rows;
        system_terminal_size(stream_for_show(report), &columns, &rows);
        report->for_show.plan = plan_for_terminal(columns, rows);
    }
    return true;
}

/* A report goes on without stdout, or the last run's would be left to pass for this one's. */
static bool can_write(const Report *report) {
    if (report->to_file.out)
        return !report->to_file.out->failure;
    return !report->standard_output->failure || report->request.picture;
}

static bool catch_up(void *context) {
    Report *report = context;
    Printer *printer = &report->to_terminal;
    console_hide_progress(report->console);
    if (printer->out && printer->format->catch_up)
        printer->format->catch_up(printer);
    writer_flush(report->standard_output);
    return can_write(report);
}

static void take_note(void *context, const char *message) {
    Report *report = context;
    /* On a terminal, a message should follow the results that came before it. */
    if (report->to_terminal.out && system_is_terminal(SYSTEM_STDOUT))
        catch_up(report);
    console_say(report->console, message);
}

static bool progress_is_due(Report *report) {
    bool is_due = console_progress_is_due(report->console);
    if (is_due && report->shares_terminal)
        catch_up(report);
    return is_due;
}

static void take_progress(void *context, const char *doing, size_t done, size_t count) {
    Report *report = context;
    if (!progress_is_due(report))
        return;
    char text[128];
    snprintf(text, sizeof text, "%zu of %zu files %s", done, count, doing);
    console_show_progress(report->console, text);
}

static void count_rows(Report *report) {
    if (!(report->request.families & GIVES_ROWS) || !progress_is_due(report))
        return;
    char text[64];
    snprintf(text, sizeof text, "%" PRIu64 " rows so far", report->records);
    console_show_progress(report->console, text);
}

static bool take_record(void *context, const Record *record) {
    Report *report = context;
    if (report->console->next_update) {
        if (report->shares_terminal && !record->kind->is_unlisted)
            console_hide_progress(report->console);
        count_rows(report);
    }
    report->records++;
    if (report->to_terminal.out)
        report->to_terminal.format->record(&report->to_terminal, record);
    if (report->to_file.out)
        report->to_file.format->record(&report->to_file, record);
    if (report->request.picture)
        gallery_add(&report->for_picture, record);
    if (report->request.show)
        gallery_add(&report->for_show, record);
    return can_write(report);
}

static void take_accepted(void *context, const Record *record) {
    Report *report = context;
    Printer *printer = report->to_file.out ? &report->to_file : &report->to_terminal;
    printer->format->record(printer, record);
}

const Format *report_format(const Report *report) {
    const Printer *printer = report->to_file.out ? &report->to_file : &report->to_terminal;
    return printer->out ? printer->format : &FORMATS[FORMAT_TEXT];
}

bool report_has_text(const Report *report) {
    return report->to_terminal.format == &FORMATS[FORMAT_TEXT] ||
           report->to_file.format == &FORMATS[FORMAT_TEXT];
}

Listener report_listener(Report *report) {
    return (Listener){report, take_record, catch_up, take_note, take_accepted, take_progress};
}

static void say_if_cut(Report *report, const Gallery *gallery) {
    if (gallery->left_out) {
        char text[128];
        snprintf(text, sizeof text, "the picture shows the first %zu of %" PRIu64,
                 gallery->exhibits.count, gallery->exhibits.count + gallery->left_out);
        console_say(report->console, text);
    }
}

static void show(Report *report) {
    if (!report->for_show.exhibits.count)
        return;
    int stream = stream_for_show(report);
    say_if_cut(report, &report->for_show);
    Writer *out =
        stream == SYSTEM_STDOUT ? report->standard_output : console_writer(report->console);
    gallery_show(&report->for_show, out, system_wants_colour(stream));
    writer_flush(out);
}

/* A run with errors may not have opened every input, so it cannot tell that this is none. */
static bool write_picture(Report *report, bool had_errors, Error *error) {
    if (had_errors)
        return FAIL(error, "%s: not written, as the run had errors", report->request.picture);
    say_if_cut(report, &report->for_picture);
    Canvas canvas = gallery_compose(&report->for_picture);
    bool ok = put_png(report->picture.writer, canvas.rgb, canvas.w, canvas.h, error) &&
              output_commit(&report->picture, had_errors, error);
    canvas_free(&canvas);
    return ok;
}

static bool say_if_failed(Report *report, bool ok, const Error *error) {
    if (!ok)
        console_say(report->console, error->message);
    return ok;
}

bool report_close(Report *report, const Totals *totals) {
    bool had_errors = totals->errors;
    report->to_terminal.totals = report->to_file.totals = totals;
    console_hide_progress(report->console);
    end_printer(&report->to_terminal);
    end_printer(&report->to_file);
    writer_flush(report->standard_output);
    show(report);
    Error error;
    int failure = report->standard_output->failure;
    bool ok = true;
    if (failure && failure != EPIPE)
        say_if_failed(report, FAIL(&error, "cannot write the results: %s", strerror(failure)),
                      &error);
    if (report->request.output)
        ok = say_if_failed(report, output_commit(&report->output, had_errors, &error), &error);
    if (ok && report->request.picture)
        ok = say_if_failed(report, write_picture(report, had_errors, &error), &error);
    output_discard(&report->output);
    output_discard(&report->picture);
    gallery_free(&report->for_picture);
    gallery_free(&report->for_show);
    free(report->standard_output);
    return ok && !failure;
}
