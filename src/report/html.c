/*
 * One page that needs no network. Its totals come first, so the findings wait in a temporary file.
 * Pictures get smaller as the page grows, which keeps it within a size that mail and browsers take.
 */
#include "base/base64.h"
#include "base/escape.h"
#include "base/path.h"
#include "image/png_write.h"
#include "record/phrases.h"
#include "record/summary.h"
#include "report/gallery.h"
#include "report/html_page.h"
#include "report/printer.h"

#include <errno.h>
#include <inttypes.h>

/* Bytes of PNG for all the close-ups, and for all the overviews. */
enum { CLOSE_UP_BUDGET = 7 << 20, OVERVIEW_BUDGET = 5 << 20, PLANNED_PICTURES = 1000 };

typedef struct Budget {
    size_t bytes, pictures;
} Budget;

typedef struct Page {
    Writer *body;
    Bytes title; /* of the open section */
    bool in_section;
    Panel overview;
    uint64_t scene;
    Bytes marks, png, totals;
    Bytes coverage; /* a list item for each rule */
    bool compared_nothing;
    uint64_t findings, outcomes[OUTCOME_TOTALS], accepted, failing_sections;
    bool section_fails;
    Budget close_ups, overviews;
} Page;

void html_begin(Printer *printer) {
    Page *page = printer->state = must_allocate_zeros(1, sizeof *page);
    page->close_ups = (Budget){CLOSE_UP_BUDGET, PLANNED_PICTURES};
    page->overviews = (Budget){OVERVIEW_BUDGET, PLANNED_PICTURES};
    if (!(page->body = spool_new()))
        printer->out->failure = errno;
}

static void put_element(Writer *out, const char *opening, const char *text, const char *closing) {
    put_text(out, opening);
    put_escaped(out, text, ESCAPE_XML);
    put_text(out, closing);
}

/* A picture may take a share of what is left, as long as enough stays for small ones to follow. */
static size_t allowance(const Budget *budget, size_t share) {
    enum { SMALL = 2500 };
    size_t kept = budget->pictures * SMALL;
    return budget->bytes < SMALL
               ? 0
               : SMALL + (budget->bytes > kept ? (budget->bytes - kept) / share : 0);
}

/* Leaves out every second row and column. */
static void halve(Canvas *canvas) {
    int w = (canvas->w + 1) / 2;
    int h = (canvas->h + 1) / 2;
    for (ptrdiff_t at = 0; at < (ptrdiff_t)w * h; at++)
        memmove(canvas->rgb + at * 3, canvas->rgb + (at / w * canvas->w + at % w) * 6, 3);
    canvas->w = w;
    canvas->h = h;
}

static void put_picture(Page *page, Canvas *canvas, Budget *budget, size_t allowed,
                        const char *description) {
    int w = canvas->w;
    int h = canvas->h;
    for (;; halve(canvas)) {
        page->png.count = 0;
        if (!png_of_few_colours(&page->png, canvas->rgb, canvas->w, canvas->h))
            out_of_memory();
        if (page->png.count <= allowed || canvas->w * canvas->h < 64)
            break;
    }
    budget->bytes -= page->png.count < budget->bytes ? page->png.count : budget->bytes;
    budget->pictures -= budget->pictures > 0;
    put_format(
        page->body,
        "<img alt=\"%s\" width=\"%d\" height=\"%d\" loading=\"lazy\" src=\"data:image/png;base64,",
        description, w, h);
    put_base64(page->body, &page->png);
    put_text(page->body, "\">");
}

static void end_section(Page *page) {
    if (!page->in_section)
        return;
    put_text(page->body, "</div>");
    if (page->overview.canvas.rgb) {
        put_text(page->body, "<figure>");
        put_picture(page, &page->overview.canvas, &page->overviews,
                    allowance(&page->overviews, page->section_fails ? 24 : 200), "the whole level");
        put_bytes(page->body, page->marks.items, page->marks.count);
        put_text(page->body, "</figure>");
        panel_free(&page->overview);
        page->overview = (Panel){0};
    }
    put_text(page->body, "</section>\n");
    page->failing_sections += page->section_fails;
    page->in_section = page->section_fails = false;
}

static void enter_section(Printer *printer, const Record *record) {
    Page *page = printer->state;
    Bytes *title = say_anew(&printer->phrase);
    say(title, record->file ? path_to_show(record->file) : "Sprites");
    say_between(title, ", level ", record->level, "");
    if (!page->in_section || strcmp(title->items, page->title.items) != 0) {
        end_section(page);
        say(say_anew(&page->title), title->items);
        say_anew(&page->marks);
        put_element(page->body, "<section><h2>", title->items, "</h2><div class=\"findings\">\n");
        page->in_section = true;
    }
    if (record->scene && !record_lies_in_target(record) && !page->overview.canvas.rgb &&
        allowance(&page->overviews, 1))
        page->overview = depict_scene(record->scene, 1400, 700);
}

static void add_mark(Page *page, const Record *record) {
    if (!page->overview.canvas.rgb || !record->scene || !record->kind->mark ||
        record_lies_in_target(record))
        return;
    SpritehitRect area = record->kind->mark(&page->overview, record->scene->time, record);
    SpritehitVector at = panel_share(&page->overview, area);
    if (area.w)
        say_format(&page->marks,
                   "<a class=\"mark%s\" href=\"#f%" PRIu64
                   "\" style=\"left:%.2f%%;top:%.2f%%\">%" PRIu64 "</a>",
                   record->accepted ? " accepted" : "", page->findings,
                   100 * sh_most(0, sh_least(at.x, 1)), 100 * sh_most(0, sh_least(at.y, 1)),
                   page->findings);
}

static void put_finding(Printer *printer, const Record *record, Outcome outcome) {
    Page *page = printer->state;
    Writer *out = page->body;
    const RecordKind *kind = record->kind;
    const char *status = record->accepted            ? "accepted"
                         : outcome == OUTCOME_ERROR  ? "error"
                         : outcome == OUTCOME_FAILED ? "failed"
                                                     : "noted";
    put_format(out, "<article id=\"f%" PRIu64 "\" class=\"%s\"", ++page->findings, status);
    put_element(out, " data-rule=\"", record->rule ? record->rule : "", "\">");
    size_t allowed = allowance(&page->close_ups, record->accepted ? 2000 : 200);
    if (kind->depict && allowed) {
        Panel panel = kind->depict(record, 240, 240);
        put_picture(page, &panel.canvas, &page->close_ups, allowed, "a close-up");
        panel_free(&panel);
    }
    Bytes *text = say_anew(&printer->phrase);
    say_between(text, "", record->name, ": ");
    (kind->say_plainly ? kind->say_plainly : kind->say_sentence)(text, record);
    put_format(out, "<div><h3><b>%" PRIu64 "</b> ", page->findings);
    put_element(out, "", text->items, "</h3>");
    size_t places = 0;
    for (const char *cell = text->items; (cell += strlen(cell) + 1) < text->items + text->count;
         places++)
        put_element(out, "<p>", cell, "</p>");
    if (!places && record->line)
        put_format(out, "<p>line %ld</p>", record->line);
    put_format(out, "<p><span>%s</span>", status);
    if (record->rule)
        put_element(out, " rule: ", record->rule, "");
    put_text(out, "</p></div></article>\n");
    add_mark(page, record);
}

static void keep_totals(Printer *printer, const SummaryRecord *summary) {
    Page *page = printer->state;
    const Coverages *rules = summary->totals->rules;
    summary->record.kind->say_sentence(&page->totals, &summary->record);
    page->compared_nothing = summary->totals->compared_nothing;
    for (size_t i = 0; rules && i < rules->count; i++) {
        Bytes *line = say_anew(&printer->phrase);
        say_between(line, "", rules->items[i].name, ": ");
        say_coverage(line, &rules->items[i], 20);
        say(&page->coverage, "<p>");
        say_escaped(&page->coverage, line->items, ESCAPE_XML);
        say(&page->coverage, "</p>");
    }
}

void html_record(Printer *printer, const Record *record) {
    Page *page = printer->state;
    Outcome outcome = record_outcome(record);
    if (outcome == OUTCOME_TOTALS) {
        keep_totals(printer, (const SummaryRecord *)record);
        return;
    }
    if (record->accepted)
        page->accepted++;
    else
        page->outcomes[outcome]++;
    bool fails = outcome <= OUTCOME_FAILED && !record->accepted;
    if (!page->body || !(fails || record->accepted || record->alone || outcome == OUTCOME_NOTICED))
        return;
    enter_section(printer, record);
    page->section_fails = page->section_fails || fails;
    put_finding(printer, record, outcome);
}

static void put_totals(Printer *printer) {
    const Page *page = printer->state;
    Writer *out = printer->out;
    bool failed = page->outcomes[OUTCOME_FAILED] || page->outcomes[OUTCOME_ERROR];
    Bytes *text = say_anew(&printer->phrase);
    say_count(text, page->outcomes[OUTCOME_FAILED], page->accepted ? "new failure" : "failure");
    if (page->outcomes[OUTCOME_ERROR]) {
        say(text, " and ");
        say_count(text, page->outcomes[OUTCOME_ERROR], "error");
    }
    if (page->failing_sections > 1)
        say_format(text, " in %" PRIu64 " files", page->failing_sections);
    const char *success = page->compared_nothing ? "Skipped" : "Passed";
    put_format(out, "<header class=\"%s\"><h1>%s: %s</h1>", failed ? "failed" : "passed",
               failed ? "Failed" : success, text->items);
    if (page->totals.count)
        put_element(out, "<p>", page->totals.items, "</p>");
    else
        put_format(out, "<p>%" PRIu64 " passed, %" PRIu64 " accepted</p>",
                   page->outcomes[OUTCOME_PASSED] + page->outcomes[OUTCOME_NOTICED],
                   page->accepted);
    if (page->coverage.count)
        put_text(out, page->coverage.items);
    put_text(out, "</header>\n");
}

void html_end(Printer *printer) {
    Page *page = printer->state;
    Writer *out = printer->out;
    end_section(page);
    put_text(out, PAGE_START);
    put_text(out, PAGE_STYLE);
    put_totals(printer);
    put_text(out, PAGE_FILTERS);
    if (page->body)
        spool_finish(page->body, out);
    put_text(out, PAGE_END);
    free(page->title.items);
    free(page->marks.items);
    free(page->png.items);
    free(page->totals.items);
    free(page->coverage.items);
    free(page);
}

bool html_wrote(const Glimpse *file) {
    return !strncmp(file->head, PAGE_START, strlen(PAGE_START));
}
