/* One page that needs no network. Its totals come first, so what is drawn waits in a temporary
 * file. */
#include "report/html/page.h"

#include "base/escape.h"
#include "base/phrases.h"
#include "report/page_assets.h"

#include <errno.h>

static const char PAGE_START[] = "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">"
                                 "<meta name=\"generator\" content=\"spritehit\">\n";

typedef struct Page {
    Writer *packs; /* NULL if there is no temporary file */
    Head head;
    Cards cards;
    Views views;
} Page;

void say_element(Bytes *html, const char *opening, const char *text, const char *closing) {
    say(html, opening);
    say_escaped(html, text, ESCAPE_XML);
    say(html, closing);
}

void html_begin(Printer *printer) {
    Page *page = printer->state = must_allocate_zeros(1, sizeof *page);
    if (!(page->packs = spool_new()))
        printer->out->failure = errno;
    album_open(&page->views.album, page->packs);
}

void html_record(Printer *printer, const Record *record) {
    Page *page = printer->state;
    Outcome outcome = record_outcome(record);
    if (outcome == OUTCOME_TOTALS) {
        head_note_coverage(&page->head, ((const SummaryRecord *)record)->totals);
        return;
    }
    head_count(&page->head, record);
    if (page->packs && (outcome <= OUTCOME_WARNED || outcome == OUTCOME_NOTICED ||
                        record->accepted || record->alone))
        cards_add(&page->cards, &page->views, record);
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

    put_text(out, PAGE_START);
    put_text(out, "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\n"
                  "<link rel=\"icon\" href=\"data:,\"><title>spritehit report</title><style>\n");
    put_lines(out, PAGE_STYLE, COUNT_OF(PAGE_STYLE));
    put_text(out, "</style></head><body>\n");
    head_put(&page->head, printer->totals, page->views.left_out, out);
    cards_put(&page->cards, out);
    views_close(&page->views);
    if (page->packs)
        spool_finish(page->packs, out);
    put_text(out, "<script type=\"module\">\n");
    put_lines(out, PAGE_SCRIPT, COUNT_OF(PAGE_SCRIPT));
    put_text(out, "</script></body></html>\n");

    free(page);
}

bool html_wrote(const Glimpse *file) {
    return !strncmp(file->head, PAGE_START, strlen(PAGE_START));
}
