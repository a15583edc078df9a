#include "record/image.h"

#include "record/sprite.h"

#include <inttypes.h>

static Outcome outcome(const Record *record) {
    (void)record;
    return OUTCOME_DESCRIBED;
}

static void add_values(Values *values, const Record *record) {
    const ImageRecord *image = (const ImageRecord *)record;
    add_text_if_any(values, FIELD_SOURCE, image->sprite.name);
    add_frame(values, FIELD_FRAME, &image->sprite);
    add_count(values, FIELD_W, (uint64_t)image->sprite.mover.sprite.box.w);
    add_count(values, FIELD_H, (uint64_t)image->sprite.mover.sprite.box.h);
    add_count(values, FIELD_SOLID, image->solid);
    add_rect(values, FIELD_BOUNDS, image->bounds);
    add_count(values, FIELD_FAINT, image->faint);
}

static void say_row(Bytes *text, const Record *record) {
    const ImageRecord *image = (const ImageRecord *)record;
    SpritehitRect box = image->sprite.mover.sprite.box;
    uint64_t area = (uint64_t)sh_rect_area(box);
    say_sprite(text, &image->sprite, 0);
    say_next_cell(text);
    say_format(text, "%" PRId64 "x%" PRId64, box.w, box.h);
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
    if (image->solid == area && image->firm)
        say(text, image->faint ? "no pixel is clear: its whole box collides"
                               : "no transparency: its whole box collides");
}

static void say_caption(Bytes *text, const Record *record) {
    say_sprite_briefly(text, &((const ImageRecord *)record)->sprite);
}

static bool is_solid(const void *context, int64_t x, int64_t y) {
    return spritehit_covers(&((const ImageRecord *)context)->sprite.mover.sprite, x, y);
}

static bool is_faint(const void *context, int64_t x, int64_t y) {
    const SpritehitMask *firm = ((const ImageRecord *)context)->firm;
    return firm && is_solid(context, x, y) && !spritehit_mask_is_solid(firm, x, y);
}

static Panel depict(const Record *record, int w, int h) {
    const SpritehitSprite *sprite = &((const ImageRecord *)record)->sprite.mover.sprite;
    Panel panel = panel_new(sprite->box, w, h);
    panel_outline(&panel, sprite->box, A_COLOUR, 0);
    panel_paint(&panel, spritehit_bounds(sprite), is_solid, record, PLAIN_COLOUR, INK_SPRITE);
    panel_paint(&panel, spritehit_bounds(sprite), is_faint, record, MARK_COLOUR, INK_MARKED);
    return panel;
}

const RecordKind IMAGE_RECORD = {"image",         FIELD_FAINT,        outcome,
                                 add_values,      .say_row = say_row, .say_caption = say_caption,
                                 .depict = depict};
