/* JUnit XML. Its counts come first, so the cases wait in a temporary file. */
#include "report/escape.h"
#include "report/phrases.h"
#include "report/printer.h"

#include <errno.h>
#include <inttypes.h>

typedef struct Suite {
    Writer *cases;
    uint64_t tests, failures, errors, nanoseconds;
} Suite;

void junit_begin(Printer *printer) {
    Suite *suite = printer->state = must_allocate_zeros(1, sizeof *suite);
    if (!(suite->cases = spool_new()))
        printer->out->failure = errno;
}

static void put_attribute(Writer *out, const char *name, const char *value) {
    put_format(out, " %s=\"", name);
    put_escaped(out, value, ESCAPE_XML);
    put_text(out, "\"");
}

/* Readers merge cases of one name, so a name holds all that sets its case apart. */
static void say_case_name(Bytes *text, const Record *record) {
    if (record->name) {
        say(text, record->name);
    } else if (record->a) {
        say_subject(text, record->a, record->line);
        if (record->type == RECORD_PAIR) {
            say(text, " and ");
            say_subject(text, record->b, record->line);
        }
    } else {
        say(text, record->message ? "error" : "all sprites");
    }
    if (record->rule) {
        say(text, ", rule ");
        say(text, record->rule);
    }
    if (record->line && !record->name)
        say_format(text, ", line %ld", record->line);
}

static void put_case(Printer *printer, Writer *out, const Record *record, uint64_t nanoseconds) {
    Bytes *text = say_anew(&printer->phrase);
    say_case_name(text, record);
    put_text(out, "    <testcase");
    put_attribute(out, "name", text->items);
    put_attribute(out, "classname", record->file ? record->file : "spritehit");
    if (record->file)
        put_attribute(out, "file", record->file);
    if (record->line)
        put_format(out, " line=\"%ld\"", record->line);
    put_format(out, " time=\"%.9f\"%s", (double)nanoseconds / 1e9, record->ok ? "/>\n" : ">");
    if (record->ok)
        return;
    say_anew(text);
    if (record->message)
        say(text, record->message);
    else
        say_outcome(text, record);
    const char *element = record->message ? "error" : "failure";
    put_format(out, "<%s type=\"%s\"", element, verdict_of(record));
    put_attribute(out, "message", text->items);
    put_text(out, ">");
    put_escaped(out, text->items, ESCAPE_XML);
    put_format(out, "</%s></testcase>\n", element);
}

void junit_record(Printer *printer, const Record *record) {
    Suite *suite = printer->state;
    /* A scene with nothing to report still passed a test; readers fail a file that has none. */
    if (!suite->cases || (record->totals && suite->tests))
        return;
    uint64_t nanoseconds = record->totals ? record->totals->check_ns + record->totals->load_ns
                                          : record->check_ns + record->load_ns;
    suite->tests++;
    suite->errors += record->type == RECORD_ERROR;
    suite->failures += record->type != RECORD_ERROR && !record->ok;
    suite->nanoseconds += nanoseconds;
    put_case(printer, suite->cases, record, nanoseconds);
}

static void put_opening(Writer *out, const char *element, const Suite *suite) {
    put_format(out,
               "%s name=\"spritehit\" tests=\"%" PRIu64 "\" failures=\"%" PRIu64
               "\" errors=\"%" PRIu64 "\" time=\"%.6f\">\n",
               element, suite->tests, suite->failures, suite->errors,
               (double)suite->nanoseconds / 1e9);
}

void junit_end(Printer *printer) {
    Suite *suite = printer->state;
    Writer *out = printer->out;
    put_text(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    put_opening(out, "<testsuites", suite);
    put_opening(out, "  <testsuite", suite);
    if (suite->cases)
        spool_finish(suite->cases, out);
    put_text(out, "  </testsuite>\n</testsuites>\n");
    free(suite);
}
