#include "record/pair.h"

static Outcome outcome(const Record *record) {
    const PairRecord *pair = as_pair(record);
    if (!pair->ok)
        return OUTCOME_FAILED;
    return pair->question->expect == EXPECT_ANY && pair->encounter.result.collide ? OUTCOME_NOTICED
                                                                                  : OUTCOME_PASSED;
}

static const char *verdict(const Record *record) {
    return as_pair(record)->encounter.result.collide ? "collide" : "clear";
}

static void add_result(Values *values, const SpritehitResult *result, const Question *question) {
    bool shared = result->counted && result->pixels;
    add_flag(values, FIELD_COLLIDE, result->collide);
    add_word(values, FIELD_METHOD, METHOD_NAMES[result->method]);
    add_rect(values, FIELD_REGION, result->region);
    add_whole(values, FIELD_PIXELS, result->counted, (int64_t)result->pixels);
    add_pixel(values, FIELD_FIRST, shared, result->first);
    add_rect(values, FIELD_BOUNDS, shared ? result->bounds : (SpritehitRect){0});
    if (result->method == SPRITEHIT_BY_EXACT)
        add_vector(values, FIELD_POINT, result->has_point, result->point);
    if (question->query.measure) {
        add_real(values, FIELD_GAP, result->has_gap, result->gap);
        add_pixel(values, FIELD_PUSH, result->has_push, result->push);
        add_vector(values, FIELD_CENTROID, result->has_centroid, result->centroid);
        add_vector(values, FIELD_NORMAL, result->has_normal, result->normal);
    }
    if (question->expect == EXPECT_INSIDE)
        add_count(values, FIELD_OUTSIDE, result->outside);
}

static void add_values(Values *values, const Record *record) {
    const PairRecord *pair = as_pair(record);
    const SpritehitEncounter *encounter = &pair->encounter;
    add_sprite(values, FIELD_A, record->a);
    add_word(values, FIELD_EXPECT, EXPECT_NAMES[pair->question->expect]);
    add_flag(values, FIELD_OK, pair->ok);
    add_sprite(values, FIELD_B, pair->record.b);
    if (pair->record.b->line)
        add_count(values, FIELD_B_LINE, (uint64_t)pair->record.b->line);
    if (pair->joins_cells)
        add_count(values, FIELD_CELLS, pair->cells);
    add_result(values, &encounter->result, pair->question);
    if (pair->pushes_b && pair->question->query.measure)
        add_word(values, FIELD_PUSHES, "b");
    if (pair->steps >= 0) {
        add_whole(values, FIELD_STEP, encounter->step >= 0, encounter->step);
        add_real(values, FIELD_CONTACT, encounter->contact >= 0, encounter->contact);
    }
    if (pair->steps >= 0 && pair->question->expect == EXPECT_INSIDE)
        add_whole(values, FIELD_LEAVES, encounter->leaves >= 0, encounter->leaves);
    add_count(values, FIELD_CHECK_NS, record->check_ns);
    if (pair->repeats)
        add_count(values, FIELD_CHECK_MIN_NS, pair->check_min_ns);
    add_count(values, FIELD_LOAD_NS, record->load_ns);
}

const RecordKind PAIR_RECORD = {
    .name = "pair",
    .known_by = FIELD_CHECK_NS,
    .outcome = outcome,
    .add_values = add_values,
    .verdict = verdict,
    .say_subject = pair_say_subject,
    .say_sentence = pair_say_sentence,
    .say_row = pair_say_row,
    .say_alone = pair_say_alone,
    .say_plainly = pair_say_plainly,
    .picture = {pair_say_caption, pair_focus, pair_draw, .mark = pair_mark},
};
