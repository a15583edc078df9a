#include "report/fields.h"

enum {
    MANY = 1 << REPORT_CHECKS,
    ROWS = 1 << REPORT_BATCH,
    INFO = 1 << REPORT_INFO,
    PAIRS = MANY | ROWS,
};

#define NAMED(name) name, sizeof(name) - 1

const FieldRow FIELDS[FIELD_COUNT] = {
    [FIELD_TYPE] = {NAMED("type"), 0, PAIRS | INFO},
    [FIELD_FILE] = {NAMED("file"), 0, PAIRS},
    [FIELD_LINE] = {NAMED("line"), 0, PAIRS},
    [FIELD_NAME] = {NAMED("name"), 0, ROWS},
    [FIELD_RULE] = {NAMED("rule"), 0, MANY},
    [FIELD_SOURCE] = {NAMED("source"), 0, INFO},
    [FIELD_FRAME] = {NAMED("frame"), 0, INFO},
    [FIELD_A] = {NAMED("a"), 0, PAIRS},
    [FIELD_A_FRAME] = {NAMED("a_frame"), 0, PAIRS},
    [FIELD_A_ABOUT] = {NAMED("a_about"), 0, MANY},
    [FIELD_B] = {NAMED("b"), 0, PAIRS},
    [FIELD_B_FRAME] = {NAMED("b_frame"), 0, PAIRS},
    [FIELD_B_ABOUT] = {NAMED("b_about"), 0, MANY},
    [FIELD_B_LINE] = {NAMED("b_line"), 0, MANY},
    [FIELD_EXPECT] = {NAMED("expect"), 0, PAIRS},
    [FIELD_COLLIDE] = {NAMED("collide"), 0, PAIRS},
    [FIELD_OK] = {NAMED("ok"), 0, PAIRS},
    [FIELD_METHOD] = {NAMED("method"), 0, PAIRS},
    [FIELD_REGION] = {NAMED("region"), 4, PAIRS},
    [FIELD_PIXELS] = {NAMED("pixels"), 0, PAIRS},
    [FIELD_FIRST] = {NAMED("first"), 2, PAIRS},
    [FIELD_W] = {NAMED("w"), 0, INFO},
    [FIELD_H] = {NAMED("h"), 0, INFO},
    [FIELD_SOLID] = {NAMED("solid"), 0, INFO},
    [FIELD_BOUNDS] = {NAMED("bounds"), 4, PAIRS | INFO},
    [FIELD_FAINT] = {NAMED("faint"), 0, INFO},
    [FIELD_GAP] = {NAMED("gap"), 0, PAIRS},
    [FIELD_PUSH] = {NAMED("push"), 2, PAIRS},
    [FIELD_OUTSIDE] = {NAMED("outside"), 0, PAIRS},
    [FIELD_STEP] = {NAMED("step"), 0, PAIRS},
    [FIELD_CONTACT] = {NAMED("contact"), 0, PAIRS},
    [FIELD_LEAVES] = {NAMED("leaves"), 0, PAIRS},
    [FIELD_SPRITES] = {NAMED("sprites"), 0, MANY},
    [FIELD_COLLISIONS] = {NAMED("collisions"), 0, MANY},
    [FIELD_FAILED] = {NAMED("failed"), 0, MANY},
    [FIELD_ERRORS] = {NAMED("errors"), 0, MANY},
    [FIELD_CHECK_NS] = {NAMED("check_ns"), 0, PAIRS},
    [FIELD_CHECK_MIN_NS] = {NAMED("check_min_ns"), 0, PAIRS},
    [FIELD_LOAD_NS] = {NAMED("load_ns"), 0, PAIRS},
    [FIELD_MESSAGE] = {NAMED("message"), 0, PAIRS | INFO},
};

/* Adds the field, as null unless it is `known`. */
static Value *add(Values *values, Field field, ValueKind kind, bool known) {
    values->present |= UINT64_C(1) << field;
    values->of[field].kind = known ? kind : VALUE_NULL;
    return &values->of[field];
}

static void add_count(Values *values, Field field, uint64_t count) {
    add(values, field, VALUE_WHOLE, true)->whole = (int64_t)count;
}

static void add_text_if_any(Values *values, Field field, const char *text) {
    if (text)
        add(values, field, VALUE_TEXT, true)->text = text;
}

static void add_parts(Values *values, Field field, bool known, SpritehitRect rect) {
    int64_t *parts = add(values, field, VALUE_PARTS, known)->parts;
    parts[0] = rect.x;
    parts[1] = rect.y;
    parts[2] = rect.w;
    parts[3] = rect.h;
}

static void add_pixel(Values *values, Field field, bool known, SpritehitPixel pixel) {
    add_parts(values, field, known, (SpritehitRect){.x = pixel.x, .y = pixel.y});
}

static void add_frame(Values *values, Field field, const Subject *subject) {
    if (subject->frame_name)
        add_text_if_any(values, field, subject->frame_name);
    else
        add_count(values, field, subject->frame_number);
}

/* Its frame and what it is about are the two fields after its name. */
static void add_subject(Values *values, Field name, const Subject *subject) {
    add_text_if_any(values, name, subject->name);
    if (subject->has_frame)
        add_frame(values, name + 1, subject);
    add_text_if_any(values, name + 2, subject->about);
}

static void add_result(Values *values, const SpritehitResult *result, const Question *question) {
    add(values, FIELD_COLLIDE, VALUE_FLAG, true)->whole = result->collide;
    add(values, FIELD_METHOD, VALUE_WORD, true)->text = METHOD_NAMES[result->method];
    add_parts(values, FIELD_REGION, result->region.w, result->region);
    add(values, FIELD_PIXELS, VALUE_WHOLE, result->counted)->whole = (int64_t)result->pixels;
    add_pixel(values, FIELD_FIRST, result->counted && result->pixels, result->first);
    add_parts(values, FIELD_BOUNDS, result->counted && result->pixels, result->bounds);
    if (question->query.measure)
        add(values, FIELD_GAP, VALUE_REAL, result->has_gap)->real = result->gap;
    if (question->query.measure && result->method == SPRITEHIT_BY_PIXEL)
        add_pixel(values, FIELD_PUSH, result->has_push, result->push);
    if (question->expect == EXPECT_INSIDE)
        add_count(values, FIELD_OUTSIDE, result->outside);
}

static void add_pair(Values *values, const Record *record) {
    const SpritehitEncounter *encounter = &record->encounter;
    add_subject(values, FIELD_B, record->b);
    if (record->b->line)
        add_count(values, FIELD_B_LINE, (uint64_t)record->b->line);
    add_result(values, &encounter->result, record->question);
    if (record->steps >= 0) {
        add(values, FIELD_STEP, VALUE_WHOLE, encounter->step >= 0)->whole = encounter->step;
        add(values, FIELD_CONTACT, VALUE_REAL, encounter->contact >= 0)->real = encounter->contact;
    }
    if (record->steps >= 0 && record->question->expect == EXPECT_INSIDE)
        add(values, FIELD_LEAVES, VALUE_WHOLE, encounter->leaves >= 0)->whole = encounter->leaves;
    add_count(values, FIELD_CHECK_NS, record->check_ns);
    if (record->repeats)
        add_count(values, FIELD_CHECK_MIN_NS, record->check_min_ns);
    add_count(values, FIELD_LOAD_NS, record->load_ns);
}

static void add_image(Values *values, const Subject *subject, const FrameFacts *facts) {
    add_text_if_any(values, FIELD_SOURCE, subject->name);
    add_frame(values, FIELD_FRAME, subject);
    add_count(values, FIELD_W, (uint64_t)facts->w);
    add_count(values, FIELD_H, (uint64_t)facts->h);
    add_count(values, FIELD_SOLID, facts->solid);
    add_parts(values, FIELD_BOUNDS, facts->solid, facts->bounds);
    add_count(values, FIELD_FAINT, facts->faint);
}

static void add_totals(Values *values, const Totals *totals) {
    add_count(values, FIELD_SPRITES, totals->sprites);
    add_count(values, FIELD_COLLISIONS, totals->collisions);
    add_count(values, FIELD_FAILED, totals->failed);
    add_count(values, FIELD_ERRORS, totals->errors);
    add_count(values, FIELD_CHECK_NS, totals->check_ns);
    add_count(values, FIELD_LOAD_NS, totals->load_ns);
}

void values_of_record(Values *values, const Record *record) {
    static const char *const TYPES[] = {"pair", "miss", "image", "error", "summary"};
    values->present = 0;
    add(values, FIELD_TYPE, VALUE_WORD, true)->text = TYPES[record->type];
    add_text_if_any(values, FIELD_FILE, record->file);
    if (record->line)
        add_count(values, FIELD_LINE, (uint64_t)record->line);
    add_text_if_any(values, FIELD_NAME, record->name);
    add_text_if_any(values, FIELD_RULE, record->rule);
    add_text_if_any(values, FIELD_MESSAGE, record->message);
    if (record->question) {
        add_subject(values, FIELD_A, record->a);
        add(values, FIELD_EXPECT, VALUE_WORD, true)->text = EXPECT_NAMES[record->question->expect];
        add(values, FIELD_OK, VALUE_FLAG, true)->whole = record->ok;
        if (record->type == RECORD_PAIR)
            add_pair(values, record);
    }
    if (record->facts)
        add_image(values, record->a, record->facts);
    if (record->totals)
        add_totals(values, record->totals);
}

void put_bare_value(Writer *out, const Value *value) {
    if (value->kind == VALUE_WHOLE)
        put_integer(out, value->whole);
    else if (value->kind == VALUE_REAL)
        put_real(out, value->real);
    else if (value->kind == VALUE_FLAG)
        put_text(out, value->whole ? "true" : "false");
    else if (value->kind == VALUE_WORD)
        put_text(out, value->text);
}
