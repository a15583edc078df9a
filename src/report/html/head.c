/* The verdict of a page, and what was checked. */
#include "base/phrases.h"
#include "report/html/page.h"

#include <time.h>

void head_count(Head *head, const Record *record) {
    Outcome outcome = record_outcome(record);

    head->is_cut_short |= record->is_last_allowed;
    if (record->accepted) {
        head->accepted++;
        return;
    }
    head->outcomes[outcome]++;
    if (outcome > OUTCOME_FAILED || !record->file)
        return;
    head->has_levels |= record->backdrop.scene != NULL;
    head->has_other_files |= !record->backdrop.scene;
    const uint64_t key[] = {quick_digest(record->file, strlen(record->file)),
                            record->level ? quick_digest(record->level, strlen(record->level)) : 0};
    table_add(&head->failing_levels, key, sizeof key);
}

static void say_list(Bytes *html, const char *opening, const Strings *list, const char *closing) {
    for (size_t i = 0; i < list->count; i++)
        say_element(html, i ? ", " : opening, list->items[i], i + 1 == list->count ? closing : "");
}

static void say_rule(Bytes *html, const Coverage *rule, Bytes *text) {
    say_element(html, "<tr><th scope=\"row\">", rule->name ? rule->name : "no two sprites collide",
                "");
    if (rule->note)
        say_element(html, "<small>", rule->note, "</small>");
    Coverage brief = *rule;
    brief.skipped_levels.count = 0;
    say_coverage(say_anew(text), &brief, 0);
    say_element(html, "</th><td>",
                rule->things || !rule->is_standard ? text->items : "found nothing to check", "");
    say_list(html, "<small>", &rule->kinds, "</small>");
    if (rule->skipped_levels.count) {
        say(html, "<details><summary>It found nothing to check in ");
        say_count(html, rule->skipped_levels.count, "level");
        say_list(html, "</summary>", &rule->skipped_levels, "</details>");
    }
    say(html, "</td></tr>\n");
}

static void say_baseline(Bytes *html, const Totals *totals) {
    if (totals->accepted) {
        say(html, "<p>The baseline accepts ");
        say_count(html, totals->accepted, "older finding");
        say(html, ".</p>");
    }
    if (totals->stale) {
        say(html, "<p>The baseline lists ");
        say_count(html, totals->stale, "finding");
        say(html, " that no longer occurred. <code>--update-baseline</code> drops such lines.</p>");
    }
}

static void say_not_checked(Bytes *html, const Omissions *omissions, const char *opening,
                            Bytes *text) {
    size_t before = html->count;
    for (Omission which = 0; omissions && which < OMISSION_COUNT; which++) {
        say_omission(say_anew(text), omissions, which, SIZE_MAX);
        if (text->count && html->count == before)
            say_between(html, "", opening, "<summary>What was not checked</summary><ul>");
        if (text->count)
            say_element(html, "<li>", text->items, "</li>");
    }
    say(html, html->count > before ? "</ul></details>" : "");
}

/* On a page that passes, how much that covers is the news. */
void head_note_coverage(Head *head, const Totals *totals) {
    Bytes *html = &head->coverage;
    Bytes text = {0};
    const char *opening = totals->failed || totals->errors ? "<details>" : "<details open>";
    say_not_checked(html, totals->not_checked, opening, &text);
    if (totals->rules && totals->rules->count) {
        say_between(html, "", opening, "<summary>What was checked</summary>");
        say_list(html, "<p class=\"levels\">Levels: ", totals->levels, "</p>");
        say(html, "<table>\n");
        for (size_t i = 0; i < totals->rules->count; i++)
            say_rule(html, &totals->rules->items[i], &text);
        say(html, "</table></details>");
    }
    free(text.items);
}

static void say_headline(Bytes *text, const Head *head, const Totals *totals, bool has_failed) {
    if (!has_failed && totals->compared_nothing) {
        say(text, "Skipped: no rule found anything to compare, so nothing was checked");
        return;
    }
    say(text, has_failed ? "Failed: " : "Passed: ");
    say(text, has_failed && head->is_cut_short ? "at least " : "");
    say_count(text, head->outcomes[OUTCOME_FAILED], head->accepted ? "new failure" : "failure");
    if (head->outcomes[OUTCOME_ERROR]) {
        say(text, " and ");
        say_format(text, "%.0f not answered", (double)head->outcomes[OUTCOME_ERROR]);
    }
    if (head->failing_levels.count > 1) {
        say_format(text, " in %zu ", head->failing_levels.count);
        say(text, !head->has_levels       ? "files"
                  : head->has_other_files ? "levels and other files"
                                          : "levels");
    }
    if (head->outcomes[OUTCOME_WARNED]) {
        say(text, ", and ");
        say_count(text, head->outcomes[OUTCOME_WARNED], "warning");
    }
}

void head_put(Head *head, const Totals *totals, uint64_t without_pictures, Writer *out) {
    bool has_failed = head->outcomes[OUTCOME_FAILED] || head->outcomes[OUTCOME_ERROR];
    Bytes html = {0};
    say_format(&html, "<header class=\"%s\"",
               has_failed || totals->compared_nothing ? "failed" : "passed");
    if (totals->way_to_accept)
        say_element(&html, " data-accept=\"", totals->way_to_accept, "\"");
    say(&html, "><h1>");
    say_headline(&html, head, totals, has_failed);
    say(&html, "</h1>");
    if (head->is_cut_short)
        say(&html,
            "<p class=\"more\">There may be many more: <code>--max-hits</code> stopped the check early.</p>");
    if (without_pictures)
        say_format(&html,
                   "<p class=\"more\">To keep this file small, %.0f findings have no picture.</p>",
                   (double)without_pictures);
    char date[32];
    strftime(date, sizeof date, "%Y-%m-%d", gmtime(&(time_t){time(NULL)}));
    say(&html, "<p>");
    if (totals->subject) {
        say_element(&html, "This is a check of <b>", totals->subject, "</b>");
        say_between(&html, ": ", totals->extent, "");
        say(&html, ". ");
    }
    say_format(&html, "Written on <time>%s</time> by spritehit " VERSION ".</p>", date);
    say_baseline(&html, totals);
    say_between(&html, "", head->coverage.items, "");
    put_text(out, html.items);
    put_text(out, "</header>\n");
    free(html.items);
    free(head->coverage.items);
    table_free(&head->failing_levels, NULL);
}
