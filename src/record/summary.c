#include "record/summary.h"

#include "base/escape.h"
#include "base/phrases.h"

#include <inttypes.h>

static const Totals *totals_of(const Record *record) {
    return ((const SummaryRecord *)record)->totals;
}

static Outcome outcome(const Record *record) {
    (void)record;
    return OUTCOME_TOTALS;
}

static const char *verdict(const Record *record) {
    const Totals *totals = totals_of(record);
    if (totals->failed || totals->errors)
        return "failed";
    return totals->compared_nothing ? "skipped" : "passed";
}

static void add_values(Values *values, const Record *record) {
    const Totals *totals = totals_of(record);
    add_count(values, FIELD_SPRITES, totals->sprites);
    add_count(values, FIELD_COLLISIONS, totals->collisions);
    if (totals->is_of_changes)
        add_count(values, FIELD_ADDED, totals->added);
    add_count(values, FIELD_FAILED, totals->failed);
    if (totals->has_severities)
        add_count(values, FIELD_WARNINGS, totals->warnings);
    if (totals->not_checked)
        add_json(values, FIELD_NOT_CHECKED, ((const SummaryRecord *)record)->not_checked_json);
    add_count(values, FIELD_ERRORS, totals->errors);
    add_count(values, FIELD_SKIPPED, totals->skipped);
    if (totals->has_baseline) {
        add_count(values, FIELD_ACCEPTED, totals->accepted);
        add_count(values, FIELD_STALE, totals->stale);
    }
    if (totals->rules)
        add_json(values, FIELD_RULES, ((const SummaryRecord *)record)->rules_json);
    add_count(values, FIELD_CHECK_NS, record->check_ns);
    add_count(values, FIELD_LOAD_NS, record->load_ns);
}

static void say_what_a_baseline_did(Bytes *text, const Totals *totals) {
    if (totals->has_baseline)
        say_format(text, ", %" PRIu64 " accepted, %" PRIu64 " stale", totals->accepted,
                   totals->stale);
}

void say_counts(Bytes *text, uint64_t count, const char *noun, const Totals *totals) {
    say_count(text, count, noun);
    if (!totals->has_no_pairs) {
        say(text, ", ");
        say_count(text, totals->collisions, "collision");
    }
    if (totals->is_of_changes)
        say_format(text, ", %" PRIu64 " added", totals->added);
    say_format(text, ", %" PRIu64 " %s, ", totals->failed,
               totals->is_of_changes ? "changed" : "failed");
    if (totals->warnings) {
        say_count(text, totals->warnings, "warning");
        say(text, ", ");
    }
    say_count(text, totals->errors, "error");
    if (totals->skipped)
        say_format(text, ", %" PRIu64 " skipped", totals->skipped);
    say_what_a_baseline_did(text, totals);
}

void say_rules_as_json(Bytes *json, const Coverages *rules) {
    say(json, "[");
    for (size_t i = 0; i < rules->count; i++) {
        const Coverage *rule = &rules->items[i];
        say(json, i ? ",{\"name\":" : "{\"name\":");
        if (rule->name)
            say_quoted(json, rule->name);
        else
            say(json, "null");
        say_format(json,
                   ",\"things\":%" PRIu64 ",\"levels\":%" PRIu64 ",\"unchecked\":%" PRIu64 "}",
                   rule->things, rule->levels, rule->unchecked);
    }
    say(json, "]");
}

void say_coverage(Bytes *text, const Coverage *rule, size_t most_named) {
    say(text, "checked ");
    say_count(text, rule->things, "thing");
    say(text, " in ");
    say_count(text, rule->levels, "level");
    if (rule->unchecked)
        say_format(text, "; %" PRIu64 " more had nothing to check", rule->unchecked);
    const Strings *skipped = &rule->skipped_levels;
    for (size_t i = 0; i < skipped->count && i < most_named; i++)
        say_between(text, i ? ", " : "; it found nothing to check in ", skipped->items[i], "");
    if (skipped->count > most_named)
        say_format(text, " and %zu more", skipped->count - most_named);
}

static void say_rules(Bytes *text, const Record *record) {
    enum { LEVELS_ON_A_LINE = 3 };
    const Coverages *rules = totals_of(record)->rules;
    for (size_t i = 0; rules && i < rules->count; i++) {
        if (!rules->items[i].name || rules->items[i].is_standard)
            continue;
        say(text, "rule");
        say_next_cell(text);
        say_between(text, "", rules->items[i].name, ": ");
        say_coverage(text, &rules->items[i], LEVELS_ON_A_LINE);
        say_next_cell(text);
    }
}

/* Otherwise, frames that were typed as separate sprites would pass by hitting each
 * other, unseen. */
static void say_witnesses(Bytes *text, const Bytes *witnesses) {
    for (size_t at = 0; witnesses && at < witnesses->count;
         at += strlen(witnesses->items + at) + 1) {
        say(text, "hit");
        say_next_cell(text);
        say(text, witnesses->items + at);
        say_next_cell(text);
    }
}

static void say_standard_checks(Bytes *text, const Coverages *rules) {
    size_t said = 0;
    uint64_t levels = 0;
    for (size_t i = 0; rules && i < rules->count; i++) {
        const Coverage *check = &rules->items[i];
        if (!check->is_standard || !check->levels)
            continue;
        if (!said++) {
            say(text, "checked");
            say_next_cell(text);
        }
        say_between(text, said > 1 ? ", " : "for ", check->name, "");
        levels = check->levels > levels ? check->levels : levels;
    }
    if (!said)
        return;
    say(text, ", in ");
    say_count(text, levels, "level");
    say_next_cell(text);
}

static void say_not_checked(Bytes *text, const Omissions *omissions) {
    enum { FILES_ON_A_LINE = 3, OTHERS_ON_A_LINE = 8 };
    for (Omission which = 0; omissions && which < OMISSION_COUNT; which++) {
        bool lists_files = which <= OMITS_PARTS || which == OMITS_STARTLESS;
        say(text, "not checked");
        say_next_cell(text);
        say_omission(text, omissions, which, lists_files ? FILES_ON_A_LINE : OTHERS_ON_A_LINE);
        say_next_cell(text);
    }
}

static void say_above(Bytes *text, const Record *record) {
    say_witnesses(text, totals_of(record)->witnesses);
    say_rules(text, record);
    say_standard_checks(text, totals_of(record)->rules);
    if (totals_of(record)->art_files) {
        say(text, "linted");
        say_next_cell(text);
        say_count(text, totals_of(record)->art_files, "file");
        say(text, " of art");
        say_next_cell(text);
    }
    say_not_checked(text, totals_of(record)->not_checked);
}

/* A game's findings are called errors and warnings, so what could not be answered needs other
 * words. */
static void say_counts_of_a_game(Bytes *text, const Totals *totals) {
    say_count(text, totals->failed, "error");
    say(text, ", ");
    say_count(text, totals->warnings, "warning");
    if (totals->errors)
        say_format(text, ", %" PRIu64 " not answered", totals->errors);
    say_what_a_baseline_did(text, totals);
}

static void say_totals(Bytes *text, const Record *record) {
    const Totals *totals = totals_of(record);
    if (totals->is_of_a_game)
        say_counts_of_a_game(text, totals);
    else
        say_counts(text, totals->sprites, totals->is_of_changes ? "frame" : "sprite", totals);
    say(text, totals->at_max_hits ? ", --max-hits reached; check " : "; check ");
    say_duration(text, record->check_ns);
    say(text, ", load ");
    say_duration(text, record->load_ns);
}

const RecordKind SUMMARY_RECORD = {"summary",
                                   FIELD_ERRORS,
                                   outcome,
                                   add_values,
                                   verdict,
                                   .say_sentence = say_totals,
                                   .say_alone = say_totals,
                                   .say_above = say_above};
