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

Panel frame_depict(const FrameView *frame, int64_t margin, int w, int h) {
    const SpritehitSprite *sprite = &frame->sprite.mover.sprite;
    Panel panel = panel_new(sh_rect_grow(sprite->box, margin), w, h);
    panel_outline(&panel, (SpritehitRect){0, 0, frame->w, frame->h}, A_COLOUR, 0);
    panel_draw_sprite(&panel, sprite, &frame->sprite.pixels, PLAIN_COLOUR);
    return panel;
}
