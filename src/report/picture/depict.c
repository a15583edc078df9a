#include "report/picture/depict.h"

#include "core/mask.h"
#include "core/rect.h"

/* Blue, orange and yellow stay apart under every common kind of colour blindness. */
enum {
    A_COLOUR = 0x56b4e9,
    B_COLOUR = 0xe69f00,
    MARK_COLOUR = 0xfff21a,
    REGION_COLOUR = 0xffffff,
    PLAIN_COLOUR = 0xaab4c0,
};

/* False when it does not exist then. */
static bool sprite_at(const SpritehitMover *mover, double time, SpritehitSprite *sprite) {
    int32_t step = (int32_t)time;
    SpritehitVector from = spritehit_motion_offset(&mover->motion, step);
    SpritehitVector to = spritehit_motion_offset(&mover->motion, step + 1);
    double share = time - step;
    *sprite = mover->sprite;
    return time >= mover->motion.start && time <= mover->motion.end &&
           !spritehit_move(sprite, (SpritehitVector){from.x + (to.x - from.x) * share,
                                                     from.y + (to.y - from.y) * share});
}

static double moment_of(const Record *record) {
    const SpritehitEncounter *encounter = &record->encounter;
    if (record->type == RECORD_PAIR && record->steps >= 0 && encounter->leaves >= 0)
        return encounter->leaves;
    if (record->type == RECORD_PAIR && record->steps >= 0 && encounter->contact >= 0)
        return encounter->contact;
    return record->a->mover.motion.start;
}

static bool in_both(const void *context, int64_t x, int64_t y) {
    const SpritehitSprite *pair = context;
    return spritehit_covers(&pair[0], x, y) && spritehit_covers(&pair[1], x, y);
}

static bool in_first_only(const void *context, int64_t x, int64_t y) {
    const SpritehitSprite *pair = context;
    return spritehit_covers(&pair[0], x, y) && !spritehit_covers(&pair[1], x, y);
}

/* The pixels that they share; failing that, those that a step of one pixel would make them. */
static SpritehitRect where_they_meet(const SpritehitSprite pair[2], SpritehitResult *result) {
    const SpritehitQuery query = {.method = SPRITEHIT_BY_PIXEL};
    if (spritehit_check(&pair[0], &pair[1], &query, result) || result->pixels)
        return result->pixels ? result->bounds : result->region;
    for (int nudge = 0; nudge < 9; nudge++) {
        SpritehitSprite moved = pair[0];
        SpritehitResult near;
        int down = nudge / 3;
        if (!spritehit_move(&moved, (SpritehitVector){nudge % 3 - 1, down - 1}) &&
            !spritehit_check(&moved, &pair[1], &query, &near) && near.pixels)
            return near.bounds;
    }
    /* The overlap of their boxes, or the space between them. */
    SpritehitRect a = pair[0].box;
    SpritehitRect b = pair[1].box;
    SpritehitPixel from = {sh_max(a.x, b.x), sh_max(a.y, b.y)};
    SpritehitPixel to = {sh_min(a.x + a.w, b.x + b.w), sh_min(a.y + a.h, b.y + b.h)};
    return sh_rect_between(sh_min(from.x, to.x - 1), sh_min(from.y, to.y - 1),
                           sh_max(from.x + 1, to.x), sh_max(from.y + 1, to.y));
}

static void mark_collision(Panel *panel, const SpritehitSprite pair[2], bool in_scene) {
    SpritehitResult result;
    SpritehitRect meeting = where_they_meet(pair, &result);
    if (result.pixels) {
        panel_paint(panel, meeting, in_both, pair, MARK_COLOUR, INK_MARKED);
        /* A shrunken picture's samples can miss every one of them. */
        panel_paint(panel, (SpritehitRect){result.first.x, result.first.y, 1, 1}, in_both, pair,
                    MARK_COLOUR, INK_MARKED);
    }
    panel_point_out(panel, meeting, MARK_COLOUR, in_scene || !result.pixels);
}

Panel depict_finding(const Record *record, int w, int h) {
    const Subject *subjects[2] = {record->a, record->b ? record->b : record->a};
    const Colour colours[2] = {A_COLOUR, B_COLOUR};
    SpritehitSprite pair[2];
    for (int i = 0; i < 2; i++)
        sprite_at(&subjects[i]->mover, moment_of(record), &pair[i]);
    Panel panel = panel_new(sh_rect_join(pair[0].box, pair[1].box), w, h);
    for (int i = 1; i >= 0; i--)
        panel_draw_sprite(&panel, &pair[i], &subjects[i]->skin, colours[i]);
    for (int i = 1; i >= 0; i--) {
        panel_outline(&panel, pair[i].box, colours[i], 0);
        if (panel.shrink > 1)
            panel_point_out(&panel, pair[i].box, colours[i], false);
    }
    panel_outline(&panel, sh_rect_meet(pair[0].box, pair[1].box), REGION_COLOUR, 4);
    if (record->question->expect == EXPECT_INSIDE)
        panel_paint(&panel, pair[0].solid, in_first_only, pair, MARK_COLOUR, INK_MARKED);
    else if (record->encounter.result.collide)
        mark_collision(&panel, pair, false);
    return panel;
}

static bool is_solid(const void *context, int64_t x, int64_t y) {
    return spritehit_covers(&((const Record *)context)->a->mover.sprite, x, y);
}

static bool is_faint(const void *context, int64_t x, int64_t y) {
    const SpritehitMask *firm = ((const Record *)context)->facts->firm;
    return firm && is_solid(context, x, y) && !sh_mask_get(firm, x, y);
}

Panel depict_mask(const Record *record, int w, int h) {
    const SpritehitSprite *sprite = &record->a->mover.sprite;
    Panel panel = panel_new(sprite->box, w, h);
    panel_outline(&panel, sprite->box, A_COLOUR, 0);
    panel_paint(&panel, sprite->solid, is_solid, record, PLAIN_COLOUR, INK_SPRITE);
    panel_paint(&panel, sprite->solid, is_faint, record, MARK_COLOUR, INK_MARKED);
    return panel;
}

static bool fetch_sprite(const Overview *overview, size_t index, Subject *subject,
                         SpritehitSprite *sprite) {
    return overview->fetch(overview->context, index, subject) &&
           sprite_at(&subject->mover, overview->time, sprite);
}

Panel depict_scene(const Overview *overview, int w, int h) {
    Subject subject;
    SpritehitSprite sprite;
    SpritehitRect world = {0};
    for (size_t i = 0; i < overview->count; i++)
        if (fetch_sprite(overview, i, &subject, &sprite))
            world = sh_rect_join(world, sprite.box);
    Panel panel = panel_new(world, w, h);
    for (size_t i = 0; i < overview->count; i++)
        if (fetch_sprite(overview, i, &subject, &sprite))
            panel_draw_sprite(&panel, &sprite, &subject.skin, PLAIN_COLOUR);
    return panel;
}

void depict_in_scene(Panel *panel, double time, const Record *record) {
    SpritehitSprite pair[2];
    if (!sprite_at(&record->a->mover, time, &pair[0]))
        return;
    if (record->type == RECORD_MISS) {
        panel_point_out(panel, pair[0].solid.w ? pair[0].solid : pair[0].box, MARK_COLOUR, true);
    } else if (moment_of(record) == time || record->steps < 0) {
        sprite_at(&record->b->mover, time, &pair[1]);
        /* The scene shows a sprite's first frame, which may not be the one that collides. */
        for (int i = 0; i < 2; i++) {
            const Subject *subject = i ? record->b : record->a;
            if (subject->has_frame)
                panel_draw_sprite(panel, &pair[i], &subject->skin, PLAIN_COLOUR);
        }
        mark_collision(panel, pair, true);
    }
}
