/* The table of kinds, and what records of every kind have. */
#include "base/path.h"
#include "base/phrases.h"
#include "record/fault.h"
#include "record/remark.h"
#include "record/sprite.h"

static const RecordKind *const KINDS[] = {
    &PAIR_RECORD,  &MISS_RECORD,   &IMAGE_RECORD,  &REACH_RECORD,   &OUTLINE_RECORD,
    &LINT_RECORD,  &ERROR_RECORD,  &RULE_RECORD,   &SUMMARY_RECORD, &LOST_RECORD,
    &COPY_RECORD,  &POCKET_RECORD, &LEAK_RECORD,   &TRAP_RECORD,    &LINK_RECORD,
    &FAULT_RECORD, &LEVEL_RECORD,  &REMARK_RECORD, &CHANGE_RECORD};

const RecordKind *record_kind_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(KINDS); i++)
        if (!strcmp(KINDS[i]->name, name))
            return KINDS[i];
    return NULL;
}

const char *record_verdict(const Record *record) {
    if (record->severity == SEVERITY_WARNING)
        return "warning";
    return record->kind->verdict ? record->kind->verdict(record) : NULL;
}

bool record_is_sound(const Record *record) {
    const RecordKind *kind = record->kind;
    Outcome outcome = record_outcome(record);
    bool is_a_finding = record_is_a_failure(record) || outcome == OUTCOME_NOTICED;
    return (kind->add_values || kind->is_unlisted) &&
           (!is_a_finding || (kind->verdict && kind->say_sentence));
}

Outcome always_fails(const Record *record) {
    (void)record;
    return OUTCOME_FAILED;
}

Outcome only_describes(const Record *record) {
    (void)record;
    return OUTCOME_DESCRIBED;
}

void record_values(Values *values, const Record *record) {
    memset(values->present, 0, sizeof values->present);
    add_word(values, FIELD_TYPE, record->kind->name);
    add_text_if_any(values, FIELD_FILE, record->file);
    if (record->line)
        add_count(values, FIELD_LINE, (uint64_t)record->line);
    add_text_if_any(values, FIELD_LEVEL, record->level);
    add_text_if_any(values, FIELD_NAME, record->name);
    if (record->meta)
        add_json(values, FIELD_META, record->meta);
    if (record->accepted)
        add_flag(values, FIELD_ACCEPTED, true);
    add_text_if_any(values, FIELD_RULE, record->rule);
    if (record->severity)
        add_word(values, FIELD_SEVERITY, SEVERITY_NAMES[record->severity - SEVERITY_ERROR]);
    if (*record->id)
        add_word(values, FIELD_ID, record->id);
    if (record->a)
        add_text_if_any(values, FIELD_THING, record->a->thing);
    if (record->count)
        add_count(values, FIELD_MERGED, record->count);
    add_text_if_any(values, FIELD_TO, record->to);
    record->kind->add_values(values, record);
    if (record->area.w)
        add_rect(values, FIELD_BOX, record->area);
}

void say_place(Bytes *text, const Record *record) {
    if (record->file)
        say(text, path_to_show(record->file));
    if (record->line) {
        char line[1 + INTEGER_ROOM] = ":";
        bytes_append(text, line, (size_t)(format_integer(line + 1, record->line) - line));
    }
}

void say_target(Bytes *text, const Record *record) {
    /* A plain sentence starts with the place where the door leads. */
    if (record_lies_in_target(record) && !(as_fault(record) && as_fault(record)->is_plain)) {
        say_between(text, ", where it leads in ", record->to, "");
        say_between(text, ", level ", record->to_level, "");
    }
}

void say_plain_subject(Bytes *text, const Record *record, const ReportedSprite *sprite) {
    bool is_a_landing = record_lies_in_target(record) && sprite == record->a;
    if (is_a_landing)
        say_between(text, "the place in ", record->to_level ? record->to_level : record->to,
                    " where ");
    say_title(text, sprite);
    say(text, is_a_landing ? " leads" : "");
}

void say_merged(Bytes *text, const Record *record) {
    if (record_is_a_group_of_cells(record) && record->count > 1) {
        say(text, "; it is one of ");
        say_count(text, record->count, "such cell");
        say(text, " within ");
        say_rect(text, record->area);
    }
    if (record->count > 1 && !record->area.w && !record->model)
        say_format(text, "; the same goes for %.0f more", (double)record->count - 1);
    say_between(text, "; mend it in ", record->model, "");
    if (record->model && record->count > 1)
        say_format(text, ", which this level uses %.0f times", (double)record->count);
}

void say_record(Bytes *text, const Record *record) {
    /* An error's message has its place already. */
    if (record_outcome(record) != OUTCOME_ERROR) {
        say_place(text, record);
        say(text, record->file ? ": " : "");
        say_between(text, "", record->name, ": ");
    }
    record->kind->say_sentence(text, record);
    say_target(text, record);
    say_merged(text, record);
    say_between(text, " (rule: ", record->rule, ")");
}
