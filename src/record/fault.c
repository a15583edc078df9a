#include "record/fault.h"

#include "record/two_sprites.h"

static const char *verdict(const Record *record) {
    return as_fault(record)->is_plain ? "error" : record->kind->name;
}

static void add_values(Values *values, const Record *record) {
    const FaultRecord *fault = as_fault(record);
    if (record->a) {
        add_sprite(values, FIELD_A, record->a);
        add_rect(values, FIELD_BOX, reported_box(record->a));
    }
    if (fault->why)
        add_word(values, FIELD_WHY, fault->why);
    if (fault->other == OTHER_NAMED || fault->other == OTHER_NEAREST_AND_LISTED)
        add_sprite(values, FIELD_B, record->b);
    if (fault->other == OTHER_NAMED && record->b->line)
        add_count(values, FIELD_B_LINE, (uint64_t)record->b->line);
    add_word(values, FIELD_EXPECT, fault->expect);
    add_flag(values, FIELD_OK, false);
    add_text_if_any(values, FIELD_MESSAGE, fault->message);
    for (const Detail *each = fault->details; each < fault->details + COUNT_OF(fault->details);
         each++)
        if (each->field != FIELD_TYPE)
            *add_value(values, each->field, VALUE_NULL, false) = each->value;
}

const FaultRecord *as_fault(const Record *record) {
    return record->kind->add_values == add_values ? (const FaultRecord *)record : NULL;
}

static void say_subject(Bytes *text, const Record *record) {
    if (record->a && as_fault(record)->is_plain) {
        say_plain_subject(text, record, record->a);
        return;
    }
    if (record->a) {
        (as_fault(record)->is_of_one_frame ? say_sprite : say_thing)(text, record->a, record->line);
        return;
    }
    if (!record->area.w) {
        say(text, record->level ? record->level : "it");
        return;
    }
    say(text, "the area of ");
    say_rect(text, record->area);
    say_between(text, " in ", record->level, "");
}

static void say_what(Bytes *text, const Record *record) {
    say(text, as_fault(record)->words);
    if (as_fault(record)->other == OTHER_NAMED && as_fault(record)->is_plain)
        say_title(text, record->b);
    else if (as_fault(record)->other == OTHER_NAMED)
        say_thing(text, record->b, record->line);
}

static void say_sentence(Bytes *text, const Record *record) {
    /* The words about a whole level are a sentence of their own. */
    if (!record->a && !record->area.w) {
        say_between(text, "", record->level, ": ");
        say_what(text, record);
        return;
    }
    if (record->a && !as_fault(record)->is_plain)
        say_thing(text, record->a, record->line);
    else
        say_subject(text, record);
    say(text, " ");
    say_what(text, record);
}

static void say_row(Bytes *text, const Record *record) {
    if (as_fault(record)->is_plain) {
        say(text, record->rule);
        say_next_cell(text);
        say(text, record->id);
        say_next_cell(text);
        say(text, as_fault(record)->message);
        return;
    }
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
    const FaultRecord *fault = as_fault(record);
    say_plain_subject(text, record, record->a);
    say_between(text, " ", fault->plain_words ? fault->plain_words : fault->words, "");
    if (fault->other == OTHER_NAMED)
        say_title(text, record->b);
    say_merged(text, record);
    say_found_at(text, record->a);
    if (fault->other == OTHER_NAMED)
        say_found_at(text, record->b);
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
    SpritehitRect to = record->area.w ? record->area : as_fault(record)->hint;
    if (sketch && sketch->draw_way && !record->accepted && to.w)
        sketch->draw_way(sketch->context, panel, to);
}

static Panel depict_frame(const FaultRecord *fault, int w, int h) {
    return two_sprites_depict(
        &fault->record,
        (Sight){fault->record.a->mover.motion.start, fault->measures[MEASURE_GAP],
                .marks_what_sticks_out = !strcmp(fault->expect, "inside") &&
                                         !(fault->record.b && fault->record.b->layer),
                .hides_b = fault->other == OTHER_UNSAID},
        w, h);
}

static Panel depict(const Record *record, int w, int h) {
    enum { MARGIN = 32, FURTHEST_SHOWN = 512 };
    if (as_fault(record)->is_of_one_frame)
        return depict_frame(as_fault(record), w, h);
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
            .say_plainly = say_plainly, .picture = {                                               \
                say_caption,                                                                       \
                depict,                                                                            \
                locate_first_sprite,                                                               \
                mark,                                                                              \
                draw_sketch                                                                        \
            }                                                                                      \
    }

const RecordKind MISS_RECORD = FAULT_KIND("miss");
const RecordKind COPY_RECORD = FAULT_KIND("copy");
const RecordKind POCKET_RECORD = FAULT_KIND("pocket");
const RecordKind LEAK_RECORD = FAULT_KIND("leak");
const RecordKind TRAP_RECORD = FAULT_KIND("trap");
const RecordKind LINK_RECORD = FAULT_KIND("link");
const RecordKind FAULT_RECORD = FAULT_KIND("fault");
const RecordKind LEVEL_RECORD = {"level", FIELD_EXPECT, always_fails, add_values,
                                 verdict, say_subject,  say_sentence, .say_row = say_row};

void fault_say_message(Bytes *text, const Record *record) {
    if (record->a)
        say_between(text, "", record->level, ": ");
    say_sentence(text, record);
    say_merged(text, record);
}
