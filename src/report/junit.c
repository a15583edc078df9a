/* JUnit XML. Its counts come first, so the cases wait in a temporary file. */
#include "record/phrases.h"
#include "report/escape.h"
#include "report/printer.h"

#include <errno.h>
#include <inttypes.h>

#define DECLARATION "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"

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
    } else if (record->kind->say_subject) {
        record->kind->say_subject(text, record);
    } else {
        say(text, record_outcome(record) == OUTCOME_ERROR ? "error" : "all sprites");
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
    Outcome outcome = record_outcome(record);
    say_case_name(text, record);
    put_text(out, "    <testcase");
    put_attribute(out, "name", text->items);
    put_attribute(out, "classname", record->file ? record->file : "spritehit");
    if (record->file)
        put_attribute(out, "file", record->file);
    if (record->line)
        put_format(out, " line=\"%ld\"", record->line);
    put_format(out, " time=\"%.9f\"%s", (double)nanoseconds / 1e9,
               outcome > OUTCOME_FAILED ? "/>\n" : ">");
    if (outcome > OUTCOME_FAILED)
        return;
    say_record(say_anew(text), record);
    const char *element = outcome == OUTCOME_ERROR ? "error" : "failure";
    put_format(out, "<%s type=\"%s\"", element,
               outcome == OUTCOME_ERROR ? element : record->kind->verdict(record));
    put_attribute(out, "message", text->items);
    put_text(out, ">");
    put_escaped(out, text->items, ESCAPE_XML);
    put_format(out, "</%s></testcase>\n", element);
}

void junit_record(Printer *printer, const Record *record) {
    Suite *suite = printer->state;
    /* A scene with nothing to report still passed a test; readers fail a file that has none. */
    Outcome outcome = record_outcome(record);
    if (!suite->cases || (outcome == OUTCOME_TOTALS && suite->tests))
        return;
    uint64_t nanoseconds = record->check_ns + record->load_ns;
    suite->tests++;
    suite->errors += outcome == OUTCOME_ERROR;
    suite->failures += outcome == OUTCOME_FAILED;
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
    put_text(out, DECLARATION);
    put_opening(out, "<testsuites", suite);
    put_opening(out, "  <testsuite", suite);
    if (suite->cases)
        spool_finish(suite->cases, out);
    put_text(out, "  </testsuite>\n</testsuites>\n");
    free(suite);
}

bool junit_wrote(const Glimpse *file) {
    static const char START[] = DECLARATION "<testsuites name=\"spritehit\"";
    return !strncmp(file->head, START, strlen(START));
}
