#include "record/image.h"

#include <inttypes.h>

static void add_values(Values *values, const Record *record) {
    const ImageRecord *image = (const ImageRecord *)record;
    add_frame_view(values, frame_of(record));
    for (int i = 0; i < CONTENT_KINDS; i++)
        if (image->contents[i])
            add_json(values, (Field)(FIELD_TAGS + i), image->contents[i]);
    add_count(values, FIELD_W, (uint64_t)frame_of(record)->w);
    add_count(values, FIELD_H, (uint64_t)frame_of(record)->h);
    add_count(values, FIELD_SOLID, image->solid);
    add_rect(values, FIELD_BOUNDS, image->bounds);
    add_count(values, FIELD_FAINT, image->faint);
    if (image->pivot)
        add_vector(values, FIELD_PIVOT, true, *image->pivot);
    add_text_if_any(values, FIELD_GRID, image->guessed_grid);
}

static void say_row(Bytes *text, const Record *record) {
    const ImageRecord *image = (const ImageRecord *)record;
    uint64_t area = (uint64_t)sh_rect_area(frame_of(record)->sprite.mover.sprite.box);
    say_sprite(text, &frame_of(record)->sprite, 0);
    say_next_cell(text);
    say_format(text, "%" PRId64 "x%" PRId64, frame_of(record)->w, frame_of(record)->h);
    say_next_cell(text);
    if (image->pivot)
        say_format(text, "pivot %g,%g", image->pivot->x, image->pivot->y);
    say_next_cell(text);
    if (!image->solid) {
        say(text, "empty: it hits nothing");
        return;
    }
    /* Rounded down, so that only a full box shows 100%. */
    uint64_t tenths = image->solid * 1000 / area;
    say_format(text, "%" PRIu64 " solid (%.1f%%)", image->solid, (double)tenths / 10);
    say_next_cell(text);
    say(text, "within ");
    say_rect(text, image->bounds);
    say_next_cell(text);
    if (image->faint)
        say_format(text, "%" PRIu64 " faint", image->faint);
    say_next_cell(text);
    if (image->solid == area && frame_of(record)->mask && !image->contents[CONTENT_KINDS - 1])
        say(text, "no pixel is clear: its whole box collides");
}

static void say_contents(Bytes *text, const Record *record) {
    const char *grid = ((const ImageRecord *)record)->guessed_grid;
    say(text, "grid");
    say_next_cell(text);
    say_between(text, "", grid, ", as guessed");
    say_next_cell(text);
    for (int i = 0; i < CONTENT_KINDS; i++) {
        const char *list = ((const ImageRecord *)record)->contents[i];
        if (!list)
            continue;
        say(text, FIELDS[FIELD_TAGS + i].name);
        say_next_cell(text);
        bytes_append(text, list + 1, strlen(list) - 2);
        say_next_cell(text);
    }
}

static bool is_faint(const void *context, int64_t x, int64_t y) {
    const FrameView *frame = context;
    SpritehitRect box = frame->sprite.mover.sprite.box;
    return frame->firm && spritehit_covers(&frame->sprite.mover.sprite, x, y) &&
           !spritehit_mask_is_solid(frame->firm, x - box.x, y - box.y);
}

static void draw(Painter *painter, const Record *record) {
    const FrameView *frame = frame_of(record);
    frame_draw(painter, frame, false);
    painter->mark(painter, spritehit_bounds(&frame->sprite.mover.sprite), is_faint, frame,
                  MARK_COLOUR);
}

const RecordKind IMAGE_RECORD = {"image",
                                 FIELD_FAINT,
                                 only_describes,
                                 add_values,
                                 .say_row = say_row,
                                 .say_below = say_contents,
                                 .picture = {frame_say_caption, frame_focus, .draw = draw}};
