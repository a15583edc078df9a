#include "record/fault.h"

#include <inttypes.h>

static const FaultRecord *as_fault(const Record *record) {
    return (const FaultRecord *)record;
}

static const char *verdict(const Record *record) {
    return record->kind->name;
}

static void add_values(Values *values, const Record *record) {
    const FaultRecord *fault = as_fault(record);
    add_sprite(values, FIELD_A, record->a);
    if (fault->names_b)
        add_sprite(values, FIELD_B, record->b);
    if (fault->names_b && record->b->line)
        add_count(values, FIELD_B_LINE, (uint64_t)record->b->line);
    add_rect(values, FIELD_BOX, reported_box(record->a));
    add_word(values, FIELD_EXPECT, fault->expect);
    add_flag(values, FIELD_OK, false);
    if (fault->field != FIELD_TYPE)
        *add_value(values, fault->field, VALUE_NULL, false) = fault->value;
}

static void say_subject(Bytes *text, const Record *record) {
    say_thing(text, record->a, record->line);
}

static void say_what(Bytes *text, const Record *record) {
    say(text, as_fault(record)->words);
    if (as_fault(record)->names_b)
        say_thing(text, record->b, record->line);
}

static void say_sentence(Bytes *text, const Record *record) {
    say_subject(text, record);
    say(text, " ");
    say_what(text, record);
}

static void say_row(Bytes *text, const Record *record) {
    say_subject(text, record);
    say_next_cell(text);
    say_next_cell(text);
    say_what(text, record);
    say_merged(text, record);
    say_next_cell(text);
    say_between(text, "rule: ", record->rule, "");
}

static void say_plainly(Bytes *text, const Record *record) {
    say_title(text, record->a);
    say_between(text, " ", as_fault(record)->words, "");
    if (as_fault(record)->names_b)
        say_title(text, record->b);
    say_merged(text, record);
    say_found_at(text, record->a);
    if (as_fault(record)->names_b)
        say_found_at(text, record->b);
}

static void identify(Identity *identity, const Record *record) {
    const FaultRecord *fault = as_fault(record);
    say_between(&identity->text, "not ", fault->expect, ": ");
    say_standing(&identity->text, record->a);
    identity->measures[fault->measure] = fault->severity;
}

static Panel depict(const Record *record, int w, int h) {
    enum { MARGIN = 24, FURTHEST_SHOWN = 256 };
    const SpritehitSprite *sprite = &record->a->mover.sprite;
    SpritehitPixel move = as_fault(record)->move;
    SpritehitRect area = sprite_area(sprite);
    SpritehitRect mended = {area.x + move.x, area.y + move.y, area.w, area.h};
    bool shows_mended = (move.x || move.y) && imaxabs(move.x) + imaxabs(move.y) < FURTHEST_SHOWN;
    Panel panel =
        panel_new(sh_rect_grow(shows_mended ? sh_rect_join(area, mended) : area, MARGIN), w, h);
    if (record->scene)
        record->scene->draw(record->scene->context, &panel, 0);
    panel_start_layer(&panel);
    panel_draw_sprite(&panel, sprite, NULL, A_COLOUR);
    panel_outline(&panel, area, A_COLOUR, 0);
    panel_point_out(&panel, area, A_COLOUR, false);
    if (shows_mended)
        panel_outline(&panel, mended, MARK_COLOUR, 4);
    return panel;
}

#define FAULT_KIND(type)                                                                           \
    {                                                                                              \
        type, FIELD_EXPECT, always_fails, add_values, verdict, say_subject, say_sentence, say_row, \
            .identify = identify, say_plainly, say_first_sprite_briefly, depict, mark_first_sprite \
    }

const RecordKind THING_MISS_RECORD = FAULT_KIND("miss");
const RecordKind COPY_RECORD = FAULT_KIND("copy");
