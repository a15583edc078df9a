#include "record/rule.h"

#include "base/phrases.h"

static Outcome outcome(const Record *record) {
    return ((const RuleRecord *)record)->skipped ? OUTCOME_SKIPPED : OUTCOME_PASSED;
}

static void say_subject(Bytes *text, const Record *record) {
    (void)record;
    say(text, "all sprites");
}

const RecordKind RULE_RECORD = {"rule", FIELD_MESSAGE, outcome, .say_subject = say_subject,
                                .is_unlisted = true};

static const char *lost_verdict(const Record *record) {
    (void)record;
    return "lost";
}

static void add_lost_values(Values *values, const Record *record) {
    (void)values;
    (void)record;
}

static void say_lost(Bytes *text, const Record *record) {
    if (!record->rule) {
        say_between(text, "", record->level ? record->level : "it",
                    " is no longer checked as a level; if that is meant, update the baseline");
        return;
    }
    say(text, "the rule checks nothing ");
    say_between(text, "in ", record->level, " ");
    say(text, record->level ? "any more" : "here any more");
    say(text, "; if that is meant, update the baseline");
}

static void say_lost_row(Bytes *text, const Record *record) {
    say_next_cell(text);
    say_next_cell(text);
    say_lost(text, record);
    say_next_cell(text);
    say_between(text, "rule: ", record->rule, "");
}

const RecordKind LOST_RECORD = {"lost",
                                FIELD_FILE,
                                always_fails,
                                add_lost_values,
                                lost_verdict,
                                .say_sentence = say_lost,
                                .say_row = say_lost_row};
