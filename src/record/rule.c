#include "record/rule.h"

#include "record/phrases.h"

static Outcome outcome(const Record *record) {
    return ((const RuleRecord *)record)->skipped ? OUTCOME_SKIPPED : OUTCOME_PASSED;
}

static void say_subject(Bytes *text, const Record *record) {
    (void)record;
    say(text, "all sprites");
}

const RecordKind RULE_RECORD = {"rule", FIELD_COUNT - 1, outcome, .say_subject = say_subject};
