#include "record/frame.h"

void add_frame_view(Values *values, const FrameView *frame) {
    add_text_if_any(values, FIELD_SOURCE, frame->sprite.name);
    add_frame(values, FIELD_FRAME, &frame->sprite);
}

void frame_say_subject(Bytes *text, const Record *record) {
    say_sprite(text, &frame_of(record)->sprite, 0);
}

void frame_say_caption(Bytes *text, const Record *record) {
    say_sprite_briefly(text, &frame_of(record)->sprite);
}

Focus frame_focus(const Record *record) {
    return (Focus){.window = frame_of(record)->sprite.mover.sprite.box};
}

void frame_draw(Painter *painter, const FrameView *frame, bool has_colours) {
    painter->outline(painter, (SpritehitRect){0, 0, frame->w, frame->h}, A_COLOUR, false);
    if (!frame->is_private)
        paint_sprite(painter, &frame->sprite.mover.sprite,
                     has_colours ? &frame->sprite.pixels : NULL, PLAIN_COLOUR);
}
