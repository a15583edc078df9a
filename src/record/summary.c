#include "record/summary.h"

#include "record/phrases.h"

#include <inttypes.h>

static const Totals *totals_of(const Record *record) {
    return ((const SummaryRecord *)record)->totals;
}

static Outcome outcome(const Record *record) {
    (void)record;
    return OUTCOME_TOTALS;
}

static const char *verdict(const Record *record) {
    return totals_of(record)->failed || totals_of(record)->errors ? "failed" : "passed";
}

static void add_values(Values *values, const Record *record) {
    const Totals *totals = totals_of(record);
    add_count(values, FIELD_SPRITES, totals->sprites);
    add_count(values, FIELD_COLLISIONS, totals->collisions);
    add_count(values, FIELD_FAILED, totals->failed);
    add_count(values, FIELD_ERRORS, totals->errors);
    add_count(values, FIELD_SKIPPED, totals->skipped);
    if (totals->has_baseline) {
        add_count(values, FIELD_ACCEPTED, totals->accepted);
        add_count(values, FIELD_STALE, totals->stale);
    }
    add_count(values, FIELD_CHECK_NS, record->check_ns);
    add_count(values, FIELD_LOAD_NS, record->load_ns);
}

void say_counts(Bytes *text, uint64_t count, const char *noun, const Totals *totals) {
    say_count(text, count, noun);
    if (!totals->has_no_pairs) {
        say(text, ", ");
        say_count(text, totals->collisions, "collision");
    }
    say_format(text, ", %" PRIu64 " failed, ", totals->failed);
    say_count(text, totals->errors, "error");
    if (totals->skipped)
        say_format(text, ", %" PRIu64 " skipped", totals->skipped);
    if (totals->has_baseline)
        say_format(text, ", %" PRIu64 " accepted, %" PRIu64 " stale", totals->accepted,
                   totals->stale);
}

static void say_totals(Bytes *text, const Record *record) {
    const Totals *totals = totals_of(record);
    say_counts(text, totals->sprites, "sprite", totals);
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
                                   .say_alone = say_totals};
