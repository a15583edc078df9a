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

void say_found_at(Bytes *text, const ReportedSprite *sprite) {
    if (!sprite->found_at && !sprite->about)
        return;
    say_next_cell(text);
    say_between(text, "", sprite->found_at, sprite->about ? "; " : "");
    say_between(text, "", sprite->about, "");
    if (sprite->line)
        say_format(text, " (line %ld)", sprite->line);
}

/* Editors round what they save, and may round it anew when they save again. */
static double rounded(double value) {
    return round(value * 100) / 100 + 0.0;
}

void say_standing(Bytes *text, const ReportedSprite *sprite) {
    SpritehitSprite start;
    sprite_at(&sprite->mover, sprite->mover.motion.start, &start);
    ShExtent box = sh_world_extent(&start);
    say_between(text, "", sprite->source, " ");
    say_format(text, "%.12gx%.12g at %.12g,%.12g", rounded(box.x1 - box.x0),
               rounded(box.y1 - box.y0), rounded(box.x0), rounded(box.y0));
    if (sprite->has_frame && sprite->frame_name)
        say_between(text, " frame ", sprite->frame_name, "");
    else if (sprite->has_frame)
        say_format(text, " frame %u", sprite->frame_number);
}

static uint64_t digest_point(uint64_t digest, SpritehitVector point) {
    const uint64_t prime = 1099511628211U;
    digest = (digest + (uint64_t)llround(point.x * 100) + 1) * prime;
    return (digest + (uint64_t)llround(point.y * 100) + 1) * prime;
}

uint64_t path_digest(const ReportedSprite *sprite, int32_t steps) {
    enum { MOMENTS = 256 };
    const SpritehitMover *mover = &sprite->mover;
    const SpritehitFigure *figure = &mover->sprite.figure;
    SpritehitMatrix matrix = sh_world_matrix(&mover->sprite);
    uint64_t digest = 0;
    for (size_t i = 0; figure->kind == SPRITEHIT_POLYLINE && i < figure->point_count; i++)
        digest = digest_point(digest,
                              sh_transform(&matrix, sh_minus(figure->points[i], figure->corner)));
    for (int64_t moment = 0; steps >= 0 && moment <= MOMENTS; moment++)
        digest = digest_point(
            digest, spritehit_motion_offset(&mover->motion, (int32_t)(moment * steps / MOMENTS)));
    return digest;
}

SpritehitRect reported_box(const ReportedSprite *sprite) {
    SpritehitRect box = sprite->mover.sprite.box;
    return box.w ? box : sprite_area(&sprite->mover.sprite);
}

void say_first_sprite_briefly(Bytes *text, const Record *record) {
    say_sprite_briefly(text, record->a);
}

SpritehitRect locate_first_sprite(const Record *record) {
    SpritehitSprite sprite;
    if (record->area.w)
        return record->area;
    sprite_at(&record->a->mover, record->a->mover.motion.start, &sprite);
    return spritehit_bounds(&sprite).w ? spritehit_bounds(&sprite) : sprite_area(&sprite);
}

void mark_first_sprite(Panel *panel, double time, const Record *record) {
    SpritehitSprite sprite;
    if (record->area.w)
        panel_mark_area(panel, record->area);
    else if (sprite_at(&record->a->mover, time, &sprite))
        panel_point_out(
            panel, spritehit_bounds(&sprite).w ? spritehit_bounds(&sprite) : sprite_area(&sprite),
            MARK_COLOUR, true);
}

bool sprite_at(const SpritehitMover *mover, double time, SpritehitSprite *sprite) {
    int32_t step = (int32_t)time;
    SpritehitVector from = spritehit_motion_offset(&mover->motion, step);
    SpritehitVector to = spritehit_motion_offset(&mover->motion, step + 1);
    *sprite = mover->sprite;
    return time >= mover->motion.start && time <= mover->motion.end &&
           !spritehit_move(sprite, sh_plus(from, sh_times(sh_minus(to, from), time - step)));
}
