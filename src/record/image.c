#include "record/image.h"

#include "record/sprite.h"

#include <inttypes.h>

static Outcome outcome(const Record *record) {
    (void)record;
    return OUTCOME_DESCRIBED;
}

void add_frame_view(Values *values, const FrameView *frame) {
    add_text_if_any(values, FIELD_SOURCE, frame->sprite.name);
    add_frame(values, FIELD_FRAME, &frame->sprite);
}

static void add_values(Values *values, const Record *record) {
    const ImageRecord *image = (const ImageRecord *)record;
    add_frame_view(values, image->frame);
    for (int i = 0; i < CONTENT_KINDS; i++)
        if (image->contents[i])
            add_json(values, (Field)(FIELD_TAGS + i), image->contents[i]);
    add_count(values, FIELD_W, (uint64_t)image->frame->w);
    add_count(values, FIELD_H, (uint64_t)image->frame->h);
    add_count(values, FIELD_SOLID, image->solid);
    add_rect(values, FIELD_BOUNDS, image->bounds);
    add_count(values, FIELD_FAINT, image->faint);
}

static void say_row(Bytes *text, const Record *record) {
    const ImageRecord *image = (const ImageRecord *)record;
    uint64_t area = (uint64_t)sh_rect_area(image->frame->sprite.mover.sprite.box);
    say_sprite(text, &image->frame->sprite, 0);
    say_next_cell(text);
    say_format(text, "%" PRId64 "x%" PRId64, image->frame->w, image->frame->h);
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
    if (image->solid == area && image->frame->mask && !image->contents[CONTENT_KINDS - 1])
        say(text, image->faint ? "no pixel is clear: its whole box collides"
                               : "no transparency: its whole box collides");
}

static void say_contents(Bytes *text, const Record *record) {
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

static void say_caption(Bytes *text, const Record *record) {
    say_sprite_briefly(text, &((const ImageRecord *)record)->frame->sprite);
}

static bool is_solid(const void *context, int64_t x, int64_t y) {
    return spritehit_covers(&((const FrameView *)context)->sprite.mover.sprite, x, y);
}

static bool is_faint(const void *context, int64_t x, int64_t y) {
    const FrameView *frame = context;
    SpritehitRect box = frame->sprite.mover.sprite.box;
    return frame->firm && is_solid(context, x, y) &&
           !spritehit_mask_is_solid(frame->firm, x - box.x, y - box.y);
}

static Panel depict(const Record *record, int w, int h) {
    const FrameView *frame = ((const ImageRecord *)record)->frame;
    const SpritehitSprite *sprite = &frame->sprite.mover.sprite;
    Panel panel = panel_new(sprite->box, w, h);
    panel_outline(&panel, (SpritehitRect){0, 0, frame->w, frame->h}, A_COLOUR, 0);
    panel_paint(&panel, spritehit_bounds(sprite), is_solid, frame, PLAIN_COLOUR, INK_SPRITE);
    panel_paint(&panel, spritehit_bounds(sprite), is_faint, frame, MARK_COLOUR, INK_MARKED);
    return panel;
}

const RecordKind IMAGE_RECORD = {"image",
                                 FIELD_FAINT,
                                 outcome,
                                 add_values,
                                 .say_row = say_row,
                                 .say_below = say_contents,
                                 .say_caption = say_caption,
                                 .depict = depict};
