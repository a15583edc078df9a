#include "record/error.h"

#include "base/phrases.h"

static Outcome outcome(const Record *record) {
    (void)record;
    return OUTCOME_ERROR;
}

static const char *verdict(const Record *record) {
    return ((const ErrorRecord *)record)->is_row ? "error" : NULL;
}

static void add_values(Values *values, const Record *record) {
    add_text_if_any(values, FIELD_MESSAGE, ((const ErrorRecord *)record)->message);
}

static void say_message(Bytes *text, const Record *record) {
    say(text, ((const ErrorRecord *)record)->message);
}

const RecordKind ERROR_RECORD = {"error",    FIELD_MESSAGE, outcome,
                                 add_values, verdict,       .say_sentence = say_message};
