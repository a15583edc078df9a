/* The verdict of a page, and what was checked. */
#include "base/escape.h"
#include "base/phrases.h"
#include "report/html/page.h"

#include <time.h>

void head_count(Head *head, const Record *record) {
    Outcome outcome = record_outcome(record);
    head->has_levels |= record->backdrop.scene && record->file;
    head->is_cut_short |= record->is_last_allowed;
    if (record->accepted) {
        head->accepted++;
        return;
    }
    head->outcomes[outcome]++;
    if (outcome != OUTCOME_FAILED || !record->rule)
        return;
    void **count = table_slot(&head->failures_by_rule, record->rule, strlen(record->rule));
    if (!*count)
        *count = ARENA_NEW(&head->arena, uint64_t, 1);
    ++*(uint64_t *)*count;
}

static void say_element(Bytes *html, const char *opening, const char *text, const char *closing) {
    say(html, opening);
    say_escaped(html, text, ESCAPE_XML);
    say(html, closing);
}

static void say_rule(Head *head, const Coverage *rule, Bytes *text) {
    enum { MOST_LEVELS_NAMED = 20 };
    Bytes *html = &head->about;
    const uint64_t *failures =
        rule->name ? table_get(&head->failures_by_rule, rule->name, strlen(rule->name)) : NULL;
    say_element(html, "<tr><th scope=\"row\">", rule->name ? rule->name : "no two sprites collide",
                "");
    if (rule->note)
        say_element(html, "<small>", rule->note, "</small>");
    Coverage brief = *rule;
    brief.skipped_levels.count = 0;
    say_coverage(say_anew(text), &brief, 0);
    say_element(html, "</th><td>", text->items, "");
    const Strings *skipped = &rule->skipped_levels;
    if (skipped->count) {
        say(html, "<details><summary>It found nothing to check in ");
        say_count(html, skipped->count, "level");
        for (size_t i = 0; i < skipped->count && i < MOST_LEVELS_NAMED; i++)
            say_element(html, i ? ", " : "</summary>", skipped->items[i], "");
        say(html, skipped->count > MOST_LEVELS_NAMED ? " and more</details>" : "</details>");
    }
    say_format(html, "</td><td>%.0f</td></tr>\n", failures ? (double)*failures : 0.0);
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

static void say_not_checked(Bytes *html, const Omissions *omissions) {
    Bytes text = {0};
    size_t before = html->count;
    for (Omission which = 0; omissions && which < OMISSION_COUNT; which++) {
        say_omission(say_anew(&text), omissions, which, SIZE_MAX);
        if (text.count)
            say_element(html,
                        html->count > before
                            ? "<li>"
                            : "<details><summary>What was not checked</summary><ul><li>",
                        text.items, "</li>");
    }
    say(html, html->count > before ? "</ul></details>" : "");
    free(text.items);
}

void head_describe_run(Head *head, const Totals *totals) {
    Bytes *html = &head->about;
    head->compared_nothing = totals->compared_nothing;
    say_baseline(html, totals);
    if (totals->subject)
        say_element(html, "<p>This is a check of <b>", totals->subject, "</b>.</p>");
    say_not_checked(html, totals->not_checked);
    if (!totals->rules || !totals->rules->count)
        return;
    say(html, totals->failed ? "<details class=\"rules\">" : "<details class=\"rules\" open>");
    say(html, "<summary>What was checked: ");
    say_count(html, totals->rules->count, "rule");
    say(html,
        "</summary><table><thead><tr><th>Rule</th><th>Coverage</th><th>Failures</th></tr></thead>\n");
    Bytes text = {0};
    for (size_t i = 0; i < totals->rules->count; i++)
        say_rule(head, &totals->rules->items[i], &text);
    free(text.items);
    say(html, "</table></details>");
}

static void say_headline(Bytes *text, const Head *head, bool has_failed) {
    if (!has_failed && head->compared_nothing) {
        say(text, "Skipped: no rule found anything to compare, so nothing was checked");
        return;
    }
    say(text, has_failed ? "Failed: " : "Passed: ");
    say(text, has_failed && head->is_cut_short ? "at least " : "");
    say_count(text, head->outcomes[OUTCOME_FAILED], head->accepted ? "new failure" : "failure");
    if (head->outcomes[OUTCOME_ERROR]) {
        say(text, " and ");
        say_count(text, head->outcomes[OUTCOME_ERROR], "error");
    }
    if (head->failing_levels > 1) {
        say(text, " in ");
        say_count(text, head->failing_levels, head->has_levels ? "level" : "file");
    }
    if (head->outcomes[OUTCOME_WARNED]) {
        say(text, ", and ");
        say_count(text, head->outcomes[OUTCOME_WARNED], "warning");
    }
}

void put_head(Writer *out, const Head *head) {
    bool has_failed = head->outcomes[OUTCOME_FAILED] || head->outcomes[OUTCOME_ERROR];
    Bytes headline = {0};
    say_headline(&headline, head, has_failed);
    put_format(out, "<header class=\"%s\"><h1>%s</h1>",
               has_failed || head->compared_nothing ? "failed" : "passed", headline.items);
    free(headline.items);
    if (head->is_cut_short)
        put_text(
            out,
            "<p class=\"more\">There may be many more: <code>--max-hits</code> stopped the check early.</p>");
    if (!head->has_levels && head->outcomes[OUTCOME_PASSED])
        put_format(out, "<p>Checks that passed: %.0f.</p>", (double)head->outcomes[OUTCOME_PASSED]);
    if (head->about.count)
        put_text(out, head->about.items);
    char date[32];
    strftime(date, sizeof date, "%Y-%m-%d", gmtime(&(time_t){time(NULL)}));
    put_format(out, "<p>Written on <time>%s</time> by spritehit " VERSION ".</p></header>\n", date);
}

void head_free(Head *head) {
    table_free(&head->failures_by_rule, NULL);
    free(head->about.items);
    arena_free(&head->arena);
}
