/* What the parts of the HTML report share. The scripts and page.css work on the markup that they
 * write. */
#pragma once

#include "record/summary.h"
#include "report/html/drawing.h"
#include "report/printer.h"

/* Adds the users' text between two pieces of markup. */
void say_element(Bytes *html, const char *opening, const char *text, const char *closing);

/* To start, zero it and open its album. */
typedef struct Views {
    Album album;
    Table shared;
    uint64_t left_out; /* findings that got no picture, since the album was full */
    Bytes key, title;
    Arena arena;
} Views;

/* Draws the finding, and adds a link for each of its pictures. */
void say_views(Views *views, Bytes *html, const Record *record);
void views_close(Views *views);

/* The cards of the findings, which wait to be ranked. To start, zero it. */
typedef struct Cards {
    LIST(struct Group *) groups;
    Table groups_by_key;
    Bytes html, text;
    Arena arena;
} Cards;

void cards_add(Cards *cards, Views *views, const Record *record);
/* Writes a count for each check, and then the cards, the most harmful first. It frees them. */
void cards_put(Cards *cards, Writer *out);

/* What the head of the page tells, which is known only at the end. */
typedef struct Head {
    uint64_t outcomes[OUTCOME_TOTALS], accepted;
    Table failing_levels;
    bool has_levels, has_other_files; /* among those */
    bool is_cut_short;
    Bytes coverage; /* as HTML */
} Head;

void head_count(Head *head, const Record *record);
/* Takes down the parts of the totals that do not last until the end. */
void head_note_coverage(Head *head, const Totals *totals);
/* It frees the head. */
void head_put(Head *head, const Totals *totals, uint64_t without_pictures, Writer *out);
