#include "record/fault.h"

static const FaultRecord *as_fault(const Record *record) {
    return (const FaultRecord *)record;
}

static const char *verdict(const Record *record) {
    return record->kind->name;
}

static void add_values(Values *values, const Record *record) {
    const FaultRecord *fault = as_fault(record);
    if (record->a) {
        add_sprite(values, FIELD_A, record->a);
        add_rect(values, FIELD_BOX, reported_box(record->a));
    }
    if (fault->why)
        add_word(values, FIELD_WHY, fault->why);
    if (fault->names_b)
        add_sprite(values, FIELD_B, record->b);
    if (fault->names_b && record->b->line)
        add_count(values, FIELD_B_LINE, (uint64_t)record->b->line);
    add_word(values, FIELD_EXPECT, fault->expect);
    add_flag(values, FIELD_OK, false);
    if (fault->field != FIELD_TYPE)
        *add_value(values, fault->field, VALUE_NULL, false) = fault->value;
}

static void say_subject(Bytes *text, const Record *record) {
    if (record->a) {
        say_thing(text, record->a, record->line);
        return;
    }
    say(text, "the area of ");
    say_rect(text, record->area);
    say_between(text, " in ", record->level, "");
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
    say_target(text, record);
    say_merged(text, record);
    say_next_cell(text);
    say_between(text, "rule: ", record->rule, "");
}

static void say_plainly(Bytes *text, const Record *record) {
    if (!record->a) {
        say_sentence(text, record);
        return;
    }
    say_plain_subject(text, record, record->a);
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
    if (!record->a) {
        say(&identity->text, record->kind->name);
        return;
    }
    say_between(&identity->text, fault->why ? "" : "not ", fault->why ? fault->why : fault->expect,
                ": ");
    say_standing(&identity->text, record->a);
    identity->measures[fault->measure] = fault->severity;
}

static void say_caption(Bytes *text, const Record *record) {
    if (record->a)
        say_sprite_briefly(text, record->a);
    else
        say(text, record->kind->name);
}

/* The findings of one walk share its shade, which a picture of them all gets only once. */
static void draw_sketch(Panel *panel, const Record *record) {
    const Sketch *sketch = as_fault(record)->sketch;
    if (sketch && !panel->is_shaded)
        sketch->shade(sketch->context, panel);
    panel->is_shaded = panel->is_shaded || sketch;
    if (sketch && sketch->draw_way && !record->accepted)
        sketch->draw_way(sketch->context, panel, record->area);
}

static Panel depict(const Record *record, int w, int h) {
    enum { MARGIN = 32, FURTHEST_SHOWN = 512 };
    SpritehitRect hint = as_fault(record)->hint;
    SpritehitRect area = record->area.w ? record->area : sprite_area(&record->a->mover.sprite);
    SpritehitRect both = sh_rect_join(area, hint);
    if (both.w + both.h > area.w + area.h + FURTHEST_SHOWN)
        both = area;
    Panel panel = panel_new(sh_rect_grow(both, MARGIN), w, h);
    record_draw_scene(record, &panel, 0);
    draw_sketch(&panel, record);
    panel_start_layer(&panel);
    if (record->area.w) {
        panel_mark_area(&panel, area);
    } else {
        panel_draw_sprite(&panel, &record->a->mover.sprite, NULL, A_COLOUR);
        panel_outline(&panel, area, A_COLOUR, 0);
        panel_point_out(&panel, area, A_COLOUR, false);
    }
    if (hint.w)
        panel_outline(&panel, hint, MARK_COLOUR, 4);
    return panel;
}

static void mark(Panel *panel, double time, const Record *record) {
    draw_sketch(panel, record);
    if (as_fault(record)->hint.w)
        panel_outline(panel, as_fault(record)->hint, MARK_COLOUR, 4);
    mark_first_sprite(panel, time, record);
}

#define FAULT_KIND(type)                                                                           \
    {                                                                                              \
        type, FIELD_EXPECT, always_fails, add_values, verdict, say_subject, say_sentence, say_row, \
            .identify = identify, say_plainly, say_caption, depict, locate_first_sprite, mark,     \
            draw_sketch                                                                            \
    }

const RecordKind THING_MISS_RECORD = FAULT_KIND("miss");
const RecordKind COPY_RECORD = FAULT_KIND("copy");
const RecordKind POCKET_RECORD = FAULT_KIND("pocket");
const RecordKind LEAK_RECORD = FAULT_KIND("leak");
const RecordKind LINK_RECORD = FAULT_KIND("link");
