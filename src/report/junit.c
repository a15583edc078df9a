/* JUnit XML. Its counts come first, so the cases wait in a temporary file. */
#include "base/escape.h"
#include "base/phrases.h"
#include "base/table.h"
#include "record/summary.h"
#include "report/printer.h"

#include <errno.h>
#include <inttypes.h>

#define DECLARATION "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"

typedef struct Suite {
    Writer *cases;
    uint64_t tests, failures, errors, skipped, nanoseconds;
    Table names; /* how often each has been used */
    Arena counts;
    Bytes coverage; /* a line for each rule, already escaped */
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

static void say_case_name(Bytes *text, const Record *record) {
    if (record->name) {
        say(text, record->name);
    } else if (record->kind->say_subject) {
        record->kind->say_subject(text, record);
    } else {
        say(text, record_outcome(record) == OUTCOME_ERROR ? "error" : "all sprites");
    }
    say_between(text, ", level ", record->level, "");
    say_between(text, ", rule ", record->rule, "");
    if (record->line && !record->name)
        say_format(text, ", line %ld", record->line);
}

/* Readers merge or drop cases of one name. A row without a name has its line, and there may be
 * millions. */
static void make_unique(Printer *printer, Bytes *name, const Record *record) {
    Suite *suite = printer->state;
    if (printer->families & GIVES_ROWS && !record->name)
        return;
    size_t length = name->count;
    say_next_cell(name);
    say_between(name, "", record->file, "");
    size_t *uses =
        table_item(&suite->names, name->items, name->count, &suite->counts, sizeof *uses);
    name->items[name->count = length] = '\0';
    if (++*uses > 1) {
        say_format(name, " (%zu)", *uses);
        make_unique(printer, name, record);
    }
}

static void put_case(Printer *printer, Writer *out, const Record *record, uint64_t nanoseconds) {
    Bytes *text = say_anew(&printer->phrase);
    Outcome outcome = record_outcome(record);
    say_case_name(text, record);
    make_unique(printer, text, record);
    put_text(out, "    <testcase");
    put_attribute(out, "name", text->items);
    put_attribute(out, "classname", record->file ? record->file : "spritehit");
    put_format(out, " time=\"%.3f\"", (double)nanoseconds / 1e9);
    if (outcome > OUTCOME_WARNED) {
        put_text(out, outcome == OUTCOME_SKIPPED ? "><skipped/></testcase>\n" : "/>\n");
        return;
    }
    put_text(out, ">");
    say_record(say_anew(text), record);
    /* JUnit has no warnings, so one is a test that passed and printed something. */
    if (outcome == OUTCOME_WARNED) {
        put_text(out, "<system-out>warning: ");
        put_escaped(out, text->items, ESCAPE_XML);
        put_text(out, "</system-out></testcase>\n");
        return;
    }
    const char *element = outcome == OUTCOME_ERROR ? "error" : "failure";
    put_format(out, "<%s type=\"%s\"", element,
               outcome == OUTCOME_ERROR ? element : record->kind->verdict(record));
    put_attribute(out, "message", text->items);
    put_text(out, ">");
    put_escaped(out, text->items, ESCAPE_XML);
    put_format(out, "</%s></testcase>\n", element);
}

static void keep_line(Suite *suite, const char *start, const Bytes *line) {
    if (!line->count)
        return;
    say(&suite->coverage, start);
    say_escaped(&suite->coverage, line->items, ESCAPE_XML);
    say(&suite->coverage, "\n");
}

static void keep_coverage(Printer *printer, const Totals *totals) {
    Suite *suite = printer->state;
    const Coverages *rules = totals->rules;
    for (size_t i = 0; rules && i < rules->count; i++) {
        Bytes *line = say_anew(&printer->phrase);
        say_between(line, "rule ", rules->items[i].name, ": ");
        say_coverage(line, &rules->items[i], SIZE_MAX);
        keep_line(suite, "", line);
    }
    for (Omission which = 0; totals->not_checked && which < OMISSION_COUNT; which++) {
        say_omission(say_anew(&printer->phrase), totals->not_checked, which, SIZE_MAX);
        keep_line(suite, "not checked: ", &printer->phrase);
    }
}

void junit_record(Printer *printer, const Record *record) {
    Suite *suite = printer->state;
    if (record->kind == &SUMMARY_RECORD)
        keep_coverage(printer, ((const SummaryRecord *)record)->totals);
    /* A scene with nothing to report still passed a test; readers fail a file that has none. */
    Outcome outcome = record_outcome(record);
    if (!suite->cases || (outcome == OUTCOME_TOTALS && suite->tests))
        return;
    uint64_t nanoseconds = record->check_ns + record->load_ns;
    suite->tests++;
    suite->errors += outcome == OUTCOME_ERROR;
    suite->failures += outcome == OUTCOME_FAILED;
    suite->skipped += outcome == OUTCOME_SKIPPED;
    suite->nanoseconds += nanoseconds;
    put_case(printer, suite->cases, record, nanoseconds);
}

static void put_opening(Writer *out, const char *element, const Suite *suite) {
    put_format(out,
               "%s name=\"spritehit\" tests=\"%" PRIu64 "\" failures=\"%" PRIu64
               "\" errors=\"%" PRIu64 "\" time=\"%.3f\"",
               element, suite->tests, suite->failures, suite->errors,
               (double)suite->nanoseconds / 1e9);
}

void junit_end(Printer *printer) {
    Suite *suite = printer->state;
    Writer *out = printer->out;
    put_text(out, DECLARATION);
    put_opening(out, "<testsuites", suite);
    put_text(out, ">\n");
    put_opening(out, "  <testsuite", suite);
    put_format(out, " skipped=\"%" PRIu64 "\">\n", suite->skipped);
    if (suite->cases)
        spool_finish(suite->cases, out);
    if (suite->coverage.count) {
        put_text(out, "    <system-out>");
        put_text(out, suite->coverage.items);
        put_text(out, "</system-out>\n");
    }
    free(suite->coverage.items);
    put_text(out, "  </testsuite>\n</testsuites>\n");
    table_free(&suite->names, NULL);
    arena_free(&suite->counts);
    free(suite);
}

bool junit_wrote(const Glimpse *file) {
    static const char START[] = DECLARATION "<testsuites name=\"spritehit\"";
    return !strncmp(file->head, START, strlen(START));
}
