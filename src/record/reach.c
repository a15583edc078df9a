#include "record/reach.h"

#include <inttypes.h>

static const ReachRecord *as_reach(const Record *record) {
    return (const ReachRecord *)record;
}

void say_spans(Bytes *text, const SpritehitSprite *moves, int axis, bool as_json) {
    SpritehitRect bounds = spritehit_bounds(moves);
    int64_t start = axis ? bounds.y : bounds.x;
    size_t count = 0;
    say(text, as_json ? "[" : "");
    for (int64_t at = start, first = at; at <= start + (axis ? bounds.h : bounds.w); at++) {
        if (spritehit_covers(moves, axis ? 0 : at, axis ? at : 0))
            continue;
        if (first < at)
            say_format(text, as_json ? "%s[%" PRId64 ",%" PRId64 "]" : "%s%" PRId64 " to %" PRId64,
                       !count++  ? ""
                       : as_json ? ","
                                 : ", ",
                       first, at - 1);
        first = at + 1;
    }
    say(text, as_json ? "]" : count ? "" : "never");
}

static void add_values(Values *values, const Record *record) {
    const ReachRecord *reach = as_reach(record);
    add_sprite(values, FIELD_A, reach->record.a);
    add_sprite(values, FIELD_B, reach->record.b);
    add_count(values, FIELD_MOVES, spritehit_mask_count(reach->moves.figure.mask));
    add_rect(values, FIELD_BOUNDS, spritehit_bounds(&reach->moves));
    add_json(values, FIELD_X, reach->spans[0]);
    add_json(values, FIELD_Y, reach->spans[1]);
    add_count(values, FIELD_CHECK_NS, record->check_ns);
}

static void say_caption(Bytes *text, const Record *record) {
    const ReachRecord *reach = as_reach(record);
    say_sprite_briefly(text, reach->record.a);
    if (reach->is_one_of_several) {
        say(text, " + ");
        say_sprite(text, record->b, 0);
    } else if (record->b->has_frame || !record->a->has_frame) {
        say(text, " + ");
        say_sprite_briefly(text, reach->record.b);
    }
}

static void say_row(Bytes *text, const Record *record) {
    const SpritehitSprite *moves = &as_reach(record)->moves;
    say_caption(text, record);
    for (int axis = 0; axis < 2; axis++) {
        say_next_cell(text);
        say(text, axis ? "moved by y: " : "hits when moved by x: ");
        say_spans(text, moves, axis, false);
    }
    say_next_cell(text);
    say_count(text, spritehit_mask_count(moves->figure.mask), "move");
    say(text, " in all");
}

static Focus focus(const Record *record) {
    SpritehitRect a = sprite_area(&record->a->mover.sprite);
    SpritehitRect all =
        sh_rect_grow(sprite_area(&record->b->mover.sprite), sh_max(a.w, a.h) / 2 + 1);
    return (Focus){.window = sh_rect_join(all, a)};
}

/* Each move is shown where it would take the middle of `a`. */
static void draw(Painter *painter, const Record *record) {
    SpritehitRect box = sprite_area(&record->a->mover.sprite);
    SpritehitRect middle = {box.x + box.w / 2, box.y + box.h / 2, 1, 1};
    SpritehitSprite places = as_reach(record)->moves;
    spritehit_move(&places, (SpritehitVector){(double)middle.x, (double)middle.y});
    paint_sprite(painter, &record->b->mover.sprite, &record->b->pixels, B_COLOUR);
    painter->start_layer(painter, false);
    paint_sprite(painter, &places, NULL, MARK_COLOUR);
    painter->start_layer(painter, false);
    paint_sprite(painter, &record->a->mover.sprite, &record->a->pixels, A_COLOUR);
    painter->point_out(painter, middle, A_COLOUR, true);
}

const RecordKind REACH_RECORD = {
    "reach",    FIELD_MOVES,        only_describes,
    add_values, .say_row = say_row, .picture = {say_caption, focus, .draw = draw}};
