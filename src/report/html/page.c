/* One page that needs no network. Its totals come first, so the findings wait in a temporary file.
 */
#include "report/html/page.h"

#include "base/path.h"
#include "base/phrases.h"
#include "report/page_assets.h"

#include <errno.h>
#include <inttypes.h>

enum { CLOSE_UP_BUDGET = 6 << 20, PLANNED_CLOSE_UPS = 1000, CLOSE_UP_SIDE = 240 };

static const char PAGE_START[] = "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">"
                                 "<meta name=\"generator\" content=\"spritehit\">\n";

typedef struct Page {
    Writer *body;
    Head head;
    Budget close_ups;
    uint64_t findings;

    /* These are of the open section, which holds the findings of one level or file. */
    Bytes title;
    LevelMap map;
    bool in_section, section_fails, is_cut_short;
} Page;

void html_begin(Printer *printer) {
    Page *page = printer->state = must_allocate_zeros(1, sizeof *page);
    page->close_ups = (Budget){CLOSE_UP_BUDGET, PLANNED_CLOSE_UPS};
    if (!(page->body = spool_new()))
        printer->out->failure = errno;
    map_init(&page->map, page->body);
}

static void end_section(Page *page) {
    if (!page->in_section)
        return;
    put_text(page->body, "</div>");
    if (page->is_cut_short)
        put_text(
            page->body,
            "<p class=\"more\">There may be more here: <code>--max-hits</code> stopped the check of this level.</p>");
    map_finish(&page->map);
    put_text(page->body, "</section>\n");
    page->head.failing_levels += page->section_fails;
    page->in_section = page->section_fails = page->is_cut_short = false;
}

static void enter_section(Printer *printer, const Record *record) {
    Page *page = printer->state;
    Bytes *title = say_anew(&printer->phrase);
    if (record->file)
        say(title, path_to_show(record->file));
    else
        say(title, record_outcome(record) == OUTCOME_ERROR ? "The whole run" : "Sprites");
    say_between(title, ", level ", record->level, "");
    if (page->in_section && !strcmp(title->items, page->title.items))
        return;
    end_section(page);
    say(say_anew(&page->title), title->items);
    put_element(page->body, "<section><h2>", title->items, "</h2><div class=\"findings\">\n");
    page->in_section = true;
}

static const char *status_of(const Record *record) {
    if (record->accepted)
        return "accepted";
    if (record_outcome(record) == OUTCOME_ERROR)
        return "error";
    if (record_outcome(record) == OUTCOME_WARNED)
        return "warning";
    return record_outcome(record) == OUTCOME_FAILED ? "failed" : "noted";
}

static void put_close_up(Page *page, const Record *record) {
    size_t allowed = budget_allowance(&page->close_ups, record->accepted ? 2000 : 200);
    if (!record->kind->picture.close_up || !allowed)
        return;
    Panel panel = record->kind->picture.close_up(record, CLOSE_UP_SIDE, CLOSE_UP_SIDE);
    put_text(page->body, "<img alt=\"A close-up\"");
    put_picture(page->body, &panel.canvas, &page->close_ups, allowed, false);
    panel_free(&panel);
}

static void put_finding(Printer *printer, const Record *record) {
    Page *page = printer->state;
    Writer *out = page->body;
    const RecordKind *kind = record->kind;
    put_format(out, "<article id=\"f%" PRIu64 "\" class=\"%s\"", ++page->findings,
               status_of(record));
    put_element(out, " data-rule=\"", record->rule ? record->rule : "", "\"");
    map_add(&page->map, record);
    put_text(out, ">");
    put_close_up(page, record);
    Bytes *text = say_anew(&printer->phrase);
    say_between(text, "", record->name, ": ");
    (kind->say_plainly ? kind->say_plainly : kind->say_sentence)(text, record);
    put_format(out, "<div><h3><b>%" PRIu64 "</b> ", page->findings);
    put_element(out, "", text->items, "</h3>");
    size_t places = 0;
    for (const char *cell = text->items; (cell += strlen(cell) + 1) < text->items + text->count;
         places++)
        put_element(out, "<p>", cell, "</p>");
    if (record->file)
        put_element(out, "<p>in ", page->title.items, "");
    if (record->file && !places && record->line)
        put_format(out, ", line %ld", record->line);
    put_format(out, "%s<p><span>%s</span>", record->file ? "</p>" : "", status_of(record));
    if (record->rule)
        put_element(out, " rule: ", record->rule, "");
    put_text(out, "</p></div></article>\n");
}

void html_record(Printer *printer, const Record *record) {
    Page *page = printer->state;
    Outcome outcome = record_outcome(record);
    if (outcome == OUTCOME_TOTALS) {
        head_describe_run(&page->head, ((const SummaryRecord *)record)->totals);
        return;
    }
    head_count(&page->head, record);
    bool fails = outcome <= OUTCOME_FAILED && !record->accepted;
    if (!page->body || !(fails || record->accepted || record->alone || outcome == OUTCOME_NOTICED ||
                         outcome == OUTCOME_WARNED))
        return;
    enter_section(printer, record);
    page->section_fails |= fails;
    page->is_cut_short |= record->is_last_allowed;
    put_finding(printer, record);
}

static void put_lines(Writer *out, const char *const *lines, size_t count) {
    for (size_t i = 0; i < count; i++) {
        put_text(out, lines[i]);
        put_text(out, "\n");
    }
}

void html_end(Printer *printer) {
    Page *page = printer->state;
    Writer *out = printer->out;
    end_section(page);
    put_text(out, PAGE_START);
    put_text(out, "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\n"
                  "<link rel=\"icon\" href=\"data:,\"><title>spritehit report</title><style>\n");
    put_lines(out, PAGE_STYLE, COUNT_OF(PAGE_STYLE));
    put_text(out, "</style></head><body>\n");
    put_head(out, &page->head);
    put_text(out, "<main>\n");
    if (page->body)
        spool_finish(page->body, out);
    put_text(out, "</main><script type=\"module\">\n");
    put_lines(out, PAGE_SCRIPT, COUNT_OF(PAGE_SCRIPT));
    put_text(out, "</script></body></html>\n");
    head_free(&page->head);
    free(page->title.items);
    free(page);
}

bool html_wrote(const Glimpse *file) {
    return !strncmp(file->head, PAGE_START, strlen(PAGE_START));
}
