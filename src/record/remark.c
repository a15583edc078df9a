#include "record/remark.h"

#include "base/phrases.h"

static const char *label(const Record *record) {
    return record->name;
}

static void add_values(Values *values, const Record *record) {
    add_text_if_any(values, FIELD_MESSAGE, ((const RemarkRecord *)record)->message);
}

static void say_message(Bytes *text, const Record *record) {
    say(text, ((const RemarkRecord *)record)->message);
}

const RecordKind REMARK_RECORD = {"remark",
                                  FIELD_MESSAGE,
                                  only_describes,
                                  add_values,
                                  label,
                                  .say_sentence = say_message,
                                  .say_alone = say_message};
