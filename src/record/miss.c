#include "record/pair.h"

static const char *verdict(const Record *record) {
    (void)record;
    return "miss";
}

static void add_values(Values *values, const Record *record) {
    const PairRecord *miss = as_pair(record);
    const SpritehitResult *result = &miss->encounter.result;
    pair_add_question(values, miss);
    add_rect(values, FIELD_BOX, reported_box(record->a));
    if (!miss->question->query.measure)
        return;
    if (miss->b_is_nearest)
        add_sprite(values, FIELD_B, miss->record.b);
    if (miss->question->expect != EXPECT_INSIDE) {
        add_real(values, FIELD_GAP, result->has_gap, result->gap);
        return;
    }
    add_whole(values, FIELD_OUTSIDE, result->counted, (int64_t)result->outside);
    add_pixel(values, FIELD_PUSH, result->has_push, result->push);
}

static void say_subject(Bytes *text, const Record *record) {
    say_sprite(text, record->a, record->line);
}

static void say_why(Bytes *text, const Record *record, bool is_plain) {
    const PairRecord *miss = as_pair(record);
    const SpritehitResult *result = &miss->encounter.result;
    const SpritehitQuery *query = &miss->question->query;
    if (miss->lacks_own_parts) {
        say_between(text, "has no part of its own in ", miss->wanted, "");
        return;
    }
    if (miss->question->expect == EXPECT_INSIDE)
        say(text, "is not inside ");
    else if (query->clearance > 0)
        say_format(text, "is not within %g px of ", query->clearance);
    else
        say(text, query->touching ? "does not touch " : "does not hit ");
    say(text, miss->wanted ? miss->wanted : "any other sprite");
    if (result->has_gap)
        say_format(text, "; it is %.4g px away",
                   is_plain ? plain_distance(result->gap) : result->gap);
    if (result->outside && !is_plain) {
        say(text, ", by ");
        say_count(text, result->outside, "pixel");
    }
    if (result->has_push)
        say_move(text, "it", result->push);
}

static void say_plainly(Bytes *text, const Record *record) {
    say_plain_subject(text, record, record->a);
    say(text, " ");
    say_why(text, record, true);
    say_merged(text, record);
    say_found_at(text, record->a);
}

static void identify(Identity *identity, const Record *record) {
    const PairRecord *miss = as_pair(record);
    say_format(&identity->text, "not %s: ", EXPECT_NAMES[miss->question->expect]);
    say_standing(&identity->text, record->a);
    identity->path = path_digest(record->a, miss->steps);
    identity->measures[MEASURE_PIXELS] = (double)miss->encounter.result.outside;
    identity->measures[MEASURE_GAP] = miss->encounter.result.gap;
}

static void say_sentence(Bytes *text, const Record *record) {
    say_thing(text, record->a, record->line);
    say(text, " ");
    say_why(text, record, false);
}

static void say_row(Bytes *text, const Record *record) {
    say_subject(text, record);
    say_next_cell(text);
    say_next_cell(text);
    say_why(text, record, false);
    say_target(text, record);
    say_merged(text, record);
    say_next_cell(text);
    say_between(text, "rule: ", record->rule, "");
}

const RecordKind MISS_RECORD = {
    .name = "miss",
    .known_by = FIELD_EXPECT,
    .outcome = always_fails,
    .add_values = add_values,
    .verdict = verdict,
    .say_subject = say_subject,
    .say_sentence = say_sentence,
    .say_row = say_row,
    .identify = identify,
    .say_plainly = say_plainly,
    .say_caption = say_first_sprite_briefly,
    .depict = pair_depict,
    .locate = locate_first_sprite,
    .mark = mark_first_sprite,
};
