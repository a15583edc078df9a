/* Text for people: a few lines for one pair, else a table and a closing line. */
#include "base/escape.h"
#include "base/phrases.h"
#include "base/table.h"
#include "record/fault.h"
#include "record/summary.h"
#include "report/columns.h"
#include "report/printer.h"

/* How many findings of one check or rule fail the run. */
typedef struct Count {
    const char *rule;
    uint64_t failed;
} Count;

typedef struct Text {
    Columns columns;
    LIST(Count *) counts;
    Table by_rule;
    char first_id[ID_LENGTH + 1];
    Arena arena;
} Text;

static Columns *columns_of(const Printer *printer) {
    return &((Text *)printer->state)->columns;
}

void text_begin(Printer *printer) {
    printer->state = must_allocate_zeros(1, sizeof(Text));
    columns_of(printer)->out = printer->out;
    columns_of(printer)->limit = printer->width;
}

void text_catch_up(Printer *printer) {
    columns_flush(columns_of(printer));
}

void text_end(Printer *printer) {
    Text *text = printer->state;
    columns_flush(&text->columns);
    columns_free(&text->columns);
    table_free(&text->by_rule, NULL);
    arena_free(&text->arena);
    free(text->counts.items);
    free(text);
    put_last_line(printer);
}

static void count_failure(Text *text, const Record *record) {
    void **slot = table_slot(&text->by_rule, record->rule, strlen(record->rule));
    if (!*slot)
        LIST_ADD(&text->counts,
                 *slot = arena_copy(&text->arena,
                                    &(Count){.rule = arena_string(&text->arena, record->rule)},
                                    sizeof(Count)));
    ((Count *)*slot)->failed++;
    if (!*text->first_id)
        memcpy(text->first_id, record->id, sizeof text->first_id);
}

static void say_what_to_do(Bytes *cells, const Text *text, const char *way_to_accept) {
    say(cells, "found");
    say_next_cell(cells);
    for (size_t i = 0; i < text->counts.count; i++)
        say_format(cells, "%s%s: %.0f", i ? ", " : "", text->counts.items[i]->rule,
                   (double)text->counts.items[i]->failed);
    say_next_cell(cells);
    say(cells, "to accept one");
    say_next_cell(cells);
    say_format(cells, "%s %s", way_to_accept, text->first_id);
    say_next_cell(cells);
}

static Tint tint_of(const Printer *printer, const Record *record, const char *verdict) {
    bool bad = record_outcome(record) <= OUTCOME_FAILED || !strcmp(verdict, "failed");
    if (!printer->colour || !strcmp(verdict, "skipped") || record_outcome(record) == OUTCOME_WARNED)
        return TINT_NONE;
    return bad ? TINT_BAD : TINT_GOOD;
}

static const char *next_cell(const char *cell) {
    return cell + strlen(cell) + 1;
}

static void put_line(Printer *printer, const char *label, Tint tint, int indent, int width,
                     const char *text) {
    put_format(printer->out, "%*s", indent, "");
    put_tinted(printer->out, label, tint);
    put_format(printer->out, "%*s", width - (int)strlen(label), "");
    size_t start = (size_t)indent + (size_t)width;
    put_wrapped(printer->out, text, &(size_t){start}, start, printer->width);
    put_text(printer->out, "\n");
}

static void put_labelled_lines(Printer *printer, const char *label) {
    enum { LABEL_WIDTH = 9 };
    for (; label < printer->phrase.items + printer->phrase.count;
         label = next_cell(next_cell(label))) {
        if (!*next_cell(label))
            continue;
        columns_flush(columns_of(printer));
        put_line(printer, label, printer->colour ? TINT_DIM : TINT_NONE, 2, LABEL_WIDTH,
                 next_cell(label));
    }
}

static void put_lines_above(Printer *printer, const Record *record) {
    Bytes *text = say_anew(&printer->phrase);
    const Text *state = printer->state;
    record->kind->say_above(text, record);
    if (record->kind == &SUMMARY_RECORD && state->counts.count &&
        ((const SummaryRecord *)record)->totals->way_to_accept)
        say_what_to_do(text, state, ((const SummaryRecord *)record)->totals->way_to_accept);
    for (const char *line = text->items; line < text->items + text->count;
         line = next_cell(next_cell(line)))
        if (*next_cell(line))
            put_line(printer, line, printer->colour ? TINT_DIM : TINT_NONE, 0,
                     (int)strlen(line) + 2, next_cell(line));
}

static void put_alone(Printer *printer, const Record *record, const char *verdict) {
    columns_flush(columns_of(printer));
    if (record->kind->say_above)
        put_lines_above(printer, record);
    Bytes *text = say_anew(&printer->phrase);
    record->kind->say_alone(text, record);
    put_line(printer, verdict, tint_of(printer, record, verdict), 0, (int)strlen(verdict) + 2,
             text->items);
    put_labelled_lines(printer, next_cell(text->items));
}

static void add_row(Printer *printer, const Record *record, const char *verdict) {
    Bytes *text = say_anew(&printer->phrase);
    if (verdict) {
        say(text, verdict);
        say_next_cell(text);
        say_place(text, record);
        say_next_cell(text);
        say_between(text, "", record->name, "");
        say_next_cell(text);
    }
    if (record->kind->say_row)
        record->kind->say_row(text, record);
    bool row_has_the_id =
        record->kind == &LINT_RECORD || (as_fault(record) && as_fault(record)->is_plain);
    if (*record->id && !row_has_the_id) {
        say_next_cell(text);
        say_between(text, "id: ", record->id, "");
    }
    columns_start_row(columns_of(printer), verdict ? tint_of(printer, record, verdict) : TINT_NONE);
    for (const char *cell = text->items; cell < text->items + text->count; cell = next_cell(cell))
        columns_add(columns_of(printer), cell);
    if (record->kind->say_below) {
        record->kind->say_below(say_anew(text), record);
        put_labelled_lines(printer, text->items);
    }
}

void text_record(Printer *printer, const Record *record) {
    const RecordKind *kind = record->kind;
    const char *verdict = record_verdict(record);
    if (*record->id && record->rule && record_outcome(record) == OUTCOME_FAILED)
        count_failure(printer->state, record);
    if (verdict && kind->say_alone && (record->alone || !kind->say_row))
        put_alone(printer, record, verdict);
    else if (verdict || kind->say_row)
        add_row(printer, record, verdict);
}
