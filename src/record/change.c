#include "record/change.h"

#include <inttypes.h>

static const ChangeRecord *as_change(const Record *record) {
    return (const ChangeRecord *)record;
}

static const char *verdict(const Record *record) {
    return record->b ? "changed" : "removed";
}

/* The version that names the frame; NULL for a whole file. */
static const ReportedSprite *named(const Record *record) {
    return record->b ? record->b : record->a;
}

static void add_values(Values *values, const Record *record) {
    const ChangeRecord *change = as_change(record);
    add_text_if_any(values, FIELD_SOURCE, record->file);
    if (named(record))
        add_frame(values, FIELD_FRAME, named(record));
    if (!record->b)
        add_word(values, FIELD_WHY, "removed");
    add_count(values, FIELD_GAINED, change->gained);
    add_count(values, FIELD_LOST, change->lost);
    add_pixel(values, FIELD_SHIFT, change->is_a_shift, change->shift);
    add_real(values, FIELD_DISTANCE, record->b && isfinite(change_distance(change)),
             change_distance(change));
}

static void say_frame(Bytes *text, const Record *record, const char *after) {
    const ReportedSprite *sprite = named(record);
    if (sprite && sprite->frame_name)
        say_between(text, "frame ", sprite->frame_name, after);
    else if (sprite && sprite->has_frame)
        say_format(text, "frame %u%s", sprite->frame_number, after);
}

static void say_subject(Bytes *text, const Record *record) {
    say_frame(text, record, " of ");
    say(text, record->file);
}

static void say_shift(Bytes *text, SpritehitPixel shift) {
    say(text, "moved");
    if (shift.y)
        say_format(text, " %" PRIdMAX " px %s%s", imaxabs(shift.y), shift.y < 0 ? "up" : "down",
                   shift.x ? " and" : "");
    if (shift.x)
        say_format(text, " %" PRIdMAX " px %s", imaxabs(shift.x), shift.x < 0 ? "left" : "right");
}

static void say_reshaping(Bytes *text, const ChangeRecord *change) {
    if (change->feet)
        say_format(text, "the feet are %" PRIdMAX " px %s; ", imaxabs(change->feet),
                   change->feet < 0 ? "higher" : "lower");
    if (change->gained) {
        say_count(text, change->gained, "pixel");
        say_format(text, " more, up to %.3g px out%s", plain_distance(change->farthest_gained),
                   change->lost ? "; " : "");
    }
    if (change->lost) {
        say_count(text, change->lost, "pixel");
        say_format(text, " fewer, up to %.3g px in", plain_distance(change->farthest_lost));
    }
}

static void say_sentence(Bytes *text, const Record *record) {
    const ChangeRecord *change = as_change(record);
    size_t start = text->count;
    bool is_reshaped = record->b && !change->is_a_shift && isfinite(change_distance(change));
    say_frame(text, record, is_reshaped ? ": " : " ");
    if (is_reshaped) {
        say_reshaping(text, change);
        return;
    }
    say(text, text->count == start ? "it " : "");
    if (change->is_a_shift)
        say_shift(text, change->shift);
    else if (!record->b)
        say(text, "is gone");
    else
        say(text, change->lost ? "is empty now, so it hits nothing"
                               : "was empty, and has solid pixels now");
}

static void say_caption(Bytes *text, const Record *record) {
    say_sprite_briefly(text, named(record));
}

static SpritehitRect area_of_both(const Record *record) {
    return sh_rect_grow(sh_rect_join(visible_area(&record->a->mover.sprite),
                                     visible_area(&named(record)->mover.sprite)),
                        2);
}

/* A picture has the old frame, the new one and their difference in a row, or in a column if they
 * are wide. */
static SpritehitVector step_between_thirds(const Record *record) {
    SpritehitRect area = area_of_both(record);
    return area.w > area.h ? (SpritehitVector){0, (double)area.h}
                           : (SpritehitVector){(double)area.w, 0};
}

static Focus focus(const Record *record) {
    SpritehitRect window = area_of_both(record);
    SpritehitVector step = step_between_thirds(record);
    window.w += record->b ? 2 * (int64_t)step.x : 0;
    window.h += record->b ? 2 * (int64_t)step.y : 0;
    return (Focus){.window = window};
}

static bool is_only_in_the_second(const void *context, int64_t x, int64_t y) {
    const SpritehitSprite *pair = context;
    return shown_covers(&pair[1], x, y) && !shown_covers(&pair[0], x, y);
}

static void draw(Painter *painter, const Record *record) {
    paint_sprite(painter, &record->a->mover.sprite, &record->a->pixels, PLAIN_COLOUR);
    if (!record->b)
        return;
    SpritehitVector step = step_between_thirds(record);
    SpritehitSprite pair[2] = {record->a->mover.sprite, record->b->mover.sprite};
    spritehit_move(&pair[1], step);
    paint_sprite(painter, &pair[1], &record->b->pixels, PLAIN_COLOUR);
    spritehit_move(&pair[1], step);
    spritehit_move(&pair[0], sh_times(step, 2));
    paint_sprite(painter, &pair[1], NULL, PLAIN_COLOUR);
    painter->mark(painter, spritehit_bounds(&pair[1]), is_only_in_the_second, pair, MARK_COLOUR);
    painter->mark(painter, spritehit_bounds(&pair[0]), is_only_in_the_second,
                  (SpritehitSprite[]){pair[1], pair[0]}, A_COLOUR);
}

/* Both have the same window, so that a change shows as a flicker. */
static SpritehitRect draw_version(Painter *painter, const Record *record, bool is_new) {
    const ReportedSprite *sprite = is_new ? record->b : record->a;
    paint_sprite(painter, &sprite->mover.sprite, &sprite->pixels, PLAIN_COLOUR);
    return area_of_both(record);
}

const RecordKind CHANGE_RECORD = {
    "change",
    FIELD_GAINED,
    always_fails,
    add_values,
    verdict,
    say_subject,
    say_sentence,
    .say_row = say_sentence,
    .picture = {say_caption, focus, draw, .draw_version = draw_version}};
const RecordKind GONE_FILE_RECORD = {"change", FIELD_GAINED, always_fails, add_values,
                                     verdict,  say_subject,  say_sentence, .say_row = say_sentence};
