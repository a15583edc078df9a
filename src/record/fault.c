#include "record/fault.h"

#include "record/advice.h"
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
    say_advice(text, record, record->a, as_fault(record)->move);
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
    say_advice(text, record, record->a, fault->move);
    say_merged(text, record);
    say_found_at(text, record, record->a);
    if (fault->other == OTHER_NAMED)
        say_found_at(text, record, record->b);
}

static void say_caption(Bytes *text, const Record *record) {
    if (record->a)
        say_sprite_briefly(text, record->a);
    else
        say(text, record->kind->name);
}

void fault_draw_way(Painter *painter, const Record *record) {
    const Sketch *sketch = record->backdrop.sketch;
    if (!sketch || !sketch->draw_way || record->accepted)
        return;
    SpritehitRect to = record->area.w ? record->area : as_fault(record)->hint;
    if (to.w)
        sketch->draw_way(sketch->context, painter, to);
}

static Sight sight_of(const FaultRecord *fault) {
    return (Sight){fault->record.a->mover.motion.start, fault->measures[MEASURE_GAP],
                   .marks_what_sticks_out = !strcmp(fault->expect, "inside") &&
                                            !(fault->record.b && fault->record.b->layer),
                   .hides_b = fault->other == OTHER_UNSAID};
}

/* Where its thing should be, or how near the body gets to it. It may be empty. */
static SpritehitRect hint_of(const Record *record) {
    const FaultRecord *fault = as_fault(record);
    if (!record->a || !is_a_nudge(record, record->a, fault->move))
        return fault->hint;
    SpritehitRect own = sprite_area(&record->a->mover.sprite);
    return (SpritehitRect){own.x + fault->move.x, own.y + fault->move.y, own.w, own.h};
}

static Focus focus(const Record *record) {
    enum { FURTHEST_SHOWN = 512 };
    if (as_fault(record)->is_of_one_frame)
        return two_sprites_focus(record, sight_of(as_fault(record)));
    SpritehitRect area = record->area.w ? record->area : sprite_area(&record->a->mover.sprite);
    SpritehitRect both = sh_rect_join(area, hint_of(record));
    if (both.w + both.h > area.w + area.h + FURTHEST_SHOWN)
        both = area;
    return (Focus){with_surroundings(both), .place = locate_first_sprite(record)};
}

static void draw_subject(Painter *painter, const Record *record) {
    if (record->area.w) {
        paint_places(painter, record->places, record->area);
        return;
    }
    SpritehitRect area = sprite_area(&record->a->mover.sprite);
    painter->start_layer(painter, false);
    paint_sprite(painter, &record->a->mover.sprite, NULL, A_COLOUR);
    painter->outline(painter, area, A_COLOUR, false);
    painter->point_out(painter, area, A_COLOUR, false);
}

static void draw(Painter *painter, const Record *record) {
    if (as_fault(record)->is_of_one_frame)
        two_sprites_draw(painter, record, sight_of(as_fault(record)));
    else
        draw_subject(painter, record);
    for (const Record *other = record->also; other && !record->to; other = other->also)
        if (!other->to && (other->a || other->area.w))
            draw_subject(painter, other);
    if (hint_of(record).w)
        painter->outline(painter, hint_of(record), MARK_COLOUR, true);
}

static void mark(Panel *panel, double time, const Record *record) {
    Painter *painter = &panel->painter;
    SpritehitSprite sprite;
    fault_draw_way(painter, record);
    if (hint_of(record).w)
        painter->outline(painter, hint_of(record), MARK_COLOUR, true);
    if (record->area.w)
        paint_places(painter, record->places, record->area);
    else if (sprite_at(&record->a->mover, time, &sprite))
        painter->point_out(painter, visible_area(&sprite), MARK_COLOUR, true);
}

#define FAULT_KIND(type)                                                                           \
    {                                                                                              \
        type, FIELD_EXPECT, always_fails, add_values, verdict, say_subject, say_sentence, say_row, \
            .say_plainly = say_plainly, .picture = {                                               \
                .say_caption = say_caption,                                                        \
                focus,                                                                             \
                draw,                                                                              \
                mark                                                                               \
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
