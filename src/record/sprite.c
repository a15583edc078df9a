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

void say_thing(Bytes *text, const ReportedSprite *sprite, long line) {
    ReportedSprite whole = *sprite;
    if (sprite->thing)
        whole.name = sprite->thing;
    say_sprite(text, &whole, line);
}

void say_sprite_briefly(Bytes *text, const ReportedSprite *sprite) {
    if (sprite->has_frame && !sprite->frame_name) {
        say_format(text, "frame %u", sprite->frame_number);
        return;
    }
    const char *name = path_base_name(sprite->has_frame ? sprite->frame_name : sprite->name);
    bytes_append(text, name, strcspn(name, ".@"));
}

void say_title(Bytes *text, const ReportedSprite *sprite) {
    if (sprite->layer) {
        say_between(text, "a tile of ", sprite->layer, "");
        return;
    }
    ReportedSprite brief = *sprite;
    brief.name = sprite->title ? sprite->title : sprite->thing ? sprite->thing : sprite->name;
    brief.about = NULL;
    say_sprite(text, &brief, brief.line);
}

void say_found_at(Bytes *text, const Record *record, const ReportedSprite *sprite) {
    if (!sprite->found_at && !sprite->about)
        return;
    say_next_cell(text);
    say_between(text, "", sprite->found_at, sprite->about ? "; " : "");
    say_between(text, "", sprite->about, "");
    /* What arrives through a door goes by the door, and only what it meets lies in the target. */
    bool is_in_target = record_lies_in_target(record) && sprite == record->b;
    if (record->file)
        say_between(text, ", in ", is_in_target ? record->to : path_to_show(record->file), "");
    say_between(text, ", level ", is_in_target ? record->to_level : record->level, "");
    if (sprite->line)
        say_format(text, ", line %ld", sprite->line);
}

SpritehitRect reported_box(const ReportedSprite *sprite) {
    SpritehitRect box = sprite->mover.sprite.box;
    return box.w ? box : sprite_area(&sprite->mover.sprite);
}

SpritehitRect visible_area(const SpritehitSprite *sprite) {
    return spritehit_bounds(sprite).w ? spritehit_bounds(sprite) : sprite_area(sprite);
}

SpritehitRect locate_first_sprite(const Record *record) {
    SpritehitSprite sprite;
    if (record->area.w)
        return heart_of_places(record->places, record->area);
    sprite_at(&record->a->mover, record->a->mover.motion.start, &sprite);
    return visible_area(&sprite);
}

SpritehitRect with_surroundings(SpritehitRect area) {
    enum { MARGIN = 32, SMALLEST_SIDE = 128 };
    return sh_rect_grow(area, sh_max(MARGIN, (SMALLEST_SIDE - sh_max(area.w, area.h)) / 2));
}

bool sprite_at(const SpritehitMover *mover, double time, SpritehitSprite *sprite) {
    int32_t step = (int32_t)time;
    SpritehitVector from = spritehit_motion_offset(&mover->motion, step);
    SpritehitVector to = spritehit_motion_offset(&mover->motion, step + 1);
    *sprite = mover->sprite;
    return time >= mover->motion.start && time <= mover->motion.end &&
           !spritehit_move(sprite, sh_plus(from, sh_times(sh_minus(to, from), time - step)));
}
