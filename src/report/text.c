/* Text for people: a few lines for one pair, else a table and a closing line. */
#include "report/columns.h"
#include "report/escape.h"
#include "report/phrases.h"
#include "report/printer.h"

#include <inttypes.h>

void text_begin(Printer *printer) {
    Columns *columns = printer->state = must_allocate_zeros(1, sizeof *columns);
    columns->out = printer->out;
}

void text_catch_up(Printer *printer) {
    columns_flush(printer->state);
}

void text_end(Printer *printer) {
    columns_flush(printer->state);
    columns_free(printer->state);
    free(printer->state);
}

static Tint tint_of(const Printer *printer, const Record *record) {
    return !printer->colour ? TINT_NONE : record->ok ? TINT_GOOD : TINT_BAD;
}

/* This and the next three use up the phrase. */
static void end_line(Printer *printer) {
    put_escaped(printer->out, printer->phrase.items, ESCAPE_TERMINAL);
    put_text(printer->out, "\n");
    say_anew(&printer->phrase);
}

static void put_line(Printer *printer, const char *label) {
    if (!printer->phrase.count)
        return;
    put_text(printer->out, "  ");
    put_tinted(printer->out, label, printer->colour ? TINT_DIM : TINT_NONE);
    put_format(printer->out, "%*s", 9 - (int)strlen(label), "");
    end_line(printer);
}

static void add_cell(Printer *printer) {
    columns_add(printer->state, printer->phrase.items);
    say_anew(&printer->phrase);
}

static void put_heading(Printer *printer, const char *word, const Record *record) {
    put_tinted(printer->out, word, tint_of(printer, record));
    put_text(printer->out, "  ");
    end_line(printer);
}

static void say_times(Bytes *text, const Record *record) {
    say(text, "check ");
    say_duration(text, record->check_ns);
    if (record->repeats) {
        say_format(text, " (median of %u, fastest ", record->repeats);
        say_duration(text, record->check_min_ns);
        say(text, ")");
    }
    if (record->alone) {
        say(text, ", load ");
        say_duration(text, record->load_ns);
    }
}

static void put_only_pair(Printer *printer, const Record *record) {
    const SpritehitResult *result = &record->encounter.result;
    Bytes *text = &printer->phrase;
    say_subject(text, record->a, 0);
    say(text, " and ");
    say_subject(text, record->b, 0);
    put_heading(printer, verdict_of(record), record);
    if (record->question->expect == EXPECT_HIT)
        say(text, record->ok ? "a hit, as expected" : "a hit was expected");
    say_inside(text, record);
    put_line(printer, "expect");
    say_motion(text, record);
    put_line(printer, "motion");
    say_overlap(text, record);
    if (result->counted && result->pixels > 1) {
        say(text, ", all within ");
        say_rect(text, result->bounds);
    }
    put_line(printer, "overlap");
    if (result->method == SPRITEHIT_BY_PIXEL &&
        (record->steps < 0 || record->encounter.step >= 0)) {
        if (result->region.w)
            say_rect(text, result->region);
        say(text, result->region.w ? ", where the boxes meet" : "none: the boxes share no pixel");
    }
    put_line(printer, "region");
    say_distance(text, record);
    put_line(printer, "measure");
    say_times(text, record);
    put_line(printer, "time");
}

static void add_finding(Printer *printer, const Record *record) {
    Bytes *text = &printer->phrase;
    columns_start_row(printer->state, tint_of(printer, record));
    columns_add(printer->state, verdict_of(record));
    say_place(text, record);
    add_cell(printer);
    columns_add(printer->state, record->name ? record->name : "");
    if (record->type == RECORD_ERROR)
        return;
    say_subject(text, record->a, record->line);
    add_cell(printer);
    if (record->type == RECORD_PAIR)
        say_subject(text, record->b, record->line);
    add_cell(printer);
    say_finding(text, record);
    add_cell(printer);
    if (record->rule) {
        say(text, "rule: ");
        say(text, record->rule);
    }
    add_cell(printer);
    if (printer->kind == REPORT_BATCH)
        say_times(text, record);
    add_cell(printer);
}

static void add_image(Printer *printer, const Record *record) {
    const FrameFacts *facts = record->facts;
    Bytes *text = &printer->phrase;
    uint64_t area = (uint64_t)(facts->w * facts->h);
    columns_start_row(printer->state, TINT_NONE);
    say_subject(text, record->a, 0);
    add_cell(printer);
    say_format(text, "%" PRId64 "x%" PRId64, facts->w, facts->h);
    add_cell(printer);
    if (!facts->solid) {
        columns_add(printer->state, "empty: it hits nothing");
        return;
    }
    /* Rounded down, so that only a full box shows 100%. */
    uint64_t tenths = facts->solid * 1000 / area;
    say_format(text, "%" PRIu64 " solid (%.1f%%)", facts->solid, (double)tenths / 10);
    add_cell(printer);
    say(text, "within ");
    say_rect(text, facts->bounds);
    add_cell(printer);
    if (facts->faint)
        say_format(text, "%" PRIu64 " faint", facts->faint);
    add_cell(printer);
    if (facts->solid == area && facts->firm)
        columns_add(printer->state, facts->faint ? "no pixel is clear: its whole box collides"
                                                 : "no transparency: its whole box collides");
}

void text_record(Printer *printer, const Record *record) {
    say_anew(&printer->phrase);
    if (record->type == RECORD_IMAGE) {
        add_image(printer, record);
    } else if (record->type == RECORD_SUMMARY) {
        columns_flush(printer->state);
        say_totals(&printer->phrase, record->totals);
        put_heading(printer, record->ok ? "passed" : "failed", record);
    } else if (record->alone) {
        put_only_pair(printer, record);
    } else if (record->type != RECORD_ERROR || (printer->kind == REPORT_BATCH && record->line)) {
        /* The message is on stderr, but a script that holds a batch open waits for a line. */
        add_finding(printer, record);
    }
}
