#include "record/sprite.h"

#include "base/path.h"

void add_frame(Values *values, Field field, const ReportedSprite *sprite) {
    if (sprite->frame_name)
        add_text_if_any(values, field, sprite->frame_name);
    else
        add_count(values, field, sprite->frame_number);
}

void add_sprite(Values *values, Field name, const ReportedSprite *sprite) {
    add_text_if_any(values, name, sprite->name);
    if (sprite->has_frame)
        add_frame(values, name + 1, sprite);
    add_text_if_any(values, name + 2, sprite->about);
}

void say_sprite(Bytes *text, const ReportedSprite *sprite, long line) {
    say(text, sprite->name);
    size_t parts = 0;
    if (sprite->has_frame) {
        say(text, parts++ ? ", frame " : " (frame ");
        if (sprite->frame_name)
            say(text, sprite->frame_name);
        else
            say_format(text, "%u", sprite->frame_number);
    }
    if (sprite->about)
        say_between(text, parts++ ? ", " : " (", sprite->about, "");
    if (sprite->line && sprite->line != line)
        say_format(text, "%sline %ld", parts++ ? ", " : " (", sprite->line);
    if (parts)
        say(text, ")");
}

void say_sprite_briefly(Bytes *text, const ReportedSprite *sprite) {
    if (sprite->has_frame && !sprite->frame_name) {
        say_format(text, "frame %u", sprite->frame_number);
        return;
    }
    const char *name = path_base_name(sprite->has_frame ? sprite->frame_name : sprite->name);
    bytes_append(text, name, strcspn(name, ".@"));
}

bool sprite_at(const SpritehitMover *mover, double time, SpritehitSprite *sprite) {
    int32_t step = (int32_t)time;
    SpritehitVector from = spritehit_motion_offset(&mover->motion, step);
    SpritehitVector to = spritehit_motion_offset(&mover->motion, step + 1);
    *sprite = mover->sprite;
    return time >= mover->motion.start && time <= mover->motion.end &&
           !spritehit_move(sprite, sh_plus(from, sh_times(sh_minus(to, from), time - step)));
}
