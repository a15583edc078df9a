/* A card for each finding, in groups of one check and one status. */
#include "base/path.h"
#include "model/game.h"
#include "record/lint.h"
#include "report/html/page.h"

#include <inttypes.h>

/* A browser slows down with each card, and nobody reads this many of one kind. */
enum { MOST_CARDS_OF_A_GROUP = 5000 };

/* The worst comes first. */
typedef enum Status { UNANSWERED, FAILED, WARNED, NOTED, ACCEPTED } Status;

static const char *const STATUS_NAMES[] = {"unanswered", "error", "warning", "noted", "accepted"};

typedef struct Card {
    const char *attributes, *content;
    double size;
    size_t arrival;
} Card;

typedef struct Group {
    const char *name;
    Status status;
    int harm;
    uint64_t count;
    size_t arrival;
    LIST(Card) cards;
} Group;

static Status status_of(const Record *record) {
    Outcome outcome = record_outcome(record);
    if (record->accepted)
        return ACCEPTED;
    if (outcome == OUTCOME_ERROR)
        return UNANSWERED;
    if (outcome == OUTCOME_WARNED)
        return WARNED;
    return outcome == OUTCOME_FAILED ? FAILED : NOTED;
}

static Group *group_of(Cards *cards, const Record *record) {
    Status status = status_of(record);
    const char *name = status == UNANSWERED ? "not answered"
                       : record->rule       ? record->rule
                                            : record_verdict(record);
    Bytes *key = say_anew(&cards->text);
    say_between(key, STATUS_NAMES[status], name, "");
    void **slot = table_slot(&cards->groups_by_key, key->items, key->count);
    if (!*slot) {
        int harm = words_find(WORDS_OF(CHECKS), name, strlen(name));
        Group group = {arena_string(&cards->arena, name), status, harm < 0 ? CHECK_COUNT : harm,
                       .arrival = cards->groups.count};
        *slot = arena_copy(&cards->arena, &group, sizeof group);
        LIST_ADD(&cards->groups, *slot);
    }
    return *slot;
}

/* In pixels. The rows of a batch and the frames of an animation have no severity, and keep their
 * order. */
static double size_of(const Record *record) {
    if (!record->severity || !record->kind->picture.focus)
        return 0;
    if (record->kind == &LINT_RECORD)
        return (double)spritehit_mask_count(((const LintRecord *)record)->pixels.figure.mask);
    double size = 0;
    for (const Record *each = record; each; each = each->also) {
        for (size_t i = 0; i < each->places.count; i++)
            size += (double)sh_rect_area(each->places.items[i]);
        if (!each->places.count && each->kind->picture.focus)
            size += (double)sh_rect_area(each->kind->picture.focus(each).place);
    }
    return size;
}

static void say_level(Bytes *text, const Record *record) {
    say_between(text, "", record->file ? path_to_show(record->file) : NULL, "");
    say_between(text, ", level ", record->level, "");
}

static void say_content(Cards *cards, const Record *record, const Group *group) {
    const RecordKind *kind = record->kind;
    Bytes *html = say_anew(&cards->html);
    Bytes *text = say_anew(&cards->text);
    say_between(text, "", record->name, ": ");
    (kind->say_plainly ? kind->say_plainly : kind->say_sentence)(text, record);
    say_element(html, "", text->items, "</h3>");
    size_t places = 0;
    for (const char *cell = text->items; (cell += strlen(cell) + 1) < text->items + text->count;
         places++)
        say_element(html, "<p>", cell, "</p>");
    if (record->file && !places) {
        say_level(say_anew(text), record);
        if (record->line)
            say_format(text, ", line %ld", record->line);
        say_element(html, "<p>in ", text->items, "</p>");
    }
    if (record->is_last_allowed)
        say(html,
            "<p class=\"more\">There may be more here: <code>--max-hits</code> stopped the check of this level.</p>");
    say_between(html, "<p><span>", STATUS_NAMES[group->status], "</span>");
    if (record->rule)
        say_element(html, " ", record->rule, "");
    say_between(html, " <code>", *record->id ? record->id : NULL, "</code>");
    say(html, "</p>");
}

void cards_add(Cards *cards, Views *views, const Record *record) {
    Group *group = group_of(cards, record);
    if (++group->count > MOST_CARDS_OF_A_GROUP)
        return;
    say_level(say_anew(&cards->text), record);
    say_element(say_anew(&cards->html), " data-level=\"", cards->text.items, "\"");
    Card card = {arena_string(&cards->arena, cards->html.items), .size = size_of(record),
                 group->cards.count};
    say_content(cards, record, group);
    say_views(views, &cards->html, record);
    card.content = arena_string(&cards->arena, cards->html.items);
    LIST_ADD(&group->cards, card);
}

static int by_harm(const void *first, const void *second) {
    const Group *a = *(Group *const *)first;
    const Group *b = *(Group *const *)second;
    if (a->status != b->status)
        return ORDER(a->status, b->status);
    if (a->harm != b->harm)
        return ORDER(a->harm, b->harm);
    return a->count != b->count ? ORDER(b->count, a->count) : ORDER(a->arrival, b->arrival);
}

static int largest_first(const void *first, const void *second) {
    const Card *a = first;
    const Card *b = second;
    return a->size != b->size ? ORDER(b->size, a->size) : ORDER(a->arrival, b->arrival);
}

static void put_count(Bytes *html, const Group *group, Writer *out) {
    say_between(say_anew(html), "<button class=\"", STATUS_NAMES[group->status], "\"");
    say_element(html, " value=\"", group->name, "\">");
    say_format(html, "<b>%" PRIu64 "</b>", group->count);
    say_element(html, " ", group->name, "");
    say_between(html, " <small>", group->status > FAILED ? STATUS_NAMES[group->status] : NULL,
                "</small>");
    put_text(out, html->items);
    put_text(out, "</button>\n");
}

static void put_group(Group *group, size_t *number, Writer *out) {
    LIST_SORT(&group->cards, largest_first);
    put_format(out, "<section class=\"%s\">\n", STATUS_NAMES[group->status]);
    for (const Card *card = group->cards.items; card < group->cards.items + group->cards.count;
         card++) {
        put_format(out, "<article id=\"f%zu\"", ++*number);
        put_text(out, card->attributes);
        put_format(out, "><div><h3><b>%zu</b> ", *number);
        put_text(out, card->content);
        put_text(out, "</div></article>\n");
    }
    if (group->count > group->cards.count)
        put_format(out,
                   "<p class=\"more\">%" PRIu64
                   " more of these have no card. The other report formats list them all.</p>",
                   group->count - group->cards.count);
    put_text(out, "</section>\n");
    free(group->cards.items);
}

void cards_put(Cards *cards, Writer *out) {
    LIST_SORT(&cards->groups, by_harm);
    put_text(out, "<div id=\"counts\">\n");
    for (size_t i = 0; i < cards->groups.count; i++)
        put_count(&cards->html, cards->groups.items[i], out);
    put_text(out, "</div><main><div id=\"cards\">\n");
    for (size_t i = 0, number = 0; i < cards->groups.count; i++)
        put_group(cards->groups.items[i], &number, out);
    put_text(out, "</div></main>\n");
    free(cards->groups.items);
    table_free(&cards->groups_by_key, NULL);
    free(cards->html.items);
    free(cards->text.items);
    arena_free(&cards->arena);
}
