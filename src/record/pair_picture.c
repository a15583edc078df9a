/* A pair or a miss in a picture. */
#include "record/pair.h"

static double moment_of(const PairRecord *record) {
    const SpritehitEncounter *encounter = &record->encounter;
    if (record->record.kind == &PAIR_RECORD && record->steps >= 0 && encounter->leaves >= 0)
        return encounter->leaves;
    if (record->record.kind == &PAIR_RECORD && record->steps >= 0 && encounter->contact >= 0)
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
    if (spritehit_check(&pair[0], &pair[1], &(SpritehitQuery){.method = SPRITEHIT_BY_EXACT},
                        result) ||
        result->pixels)
        return result->pixels ? result->bounds : result->region;
    if (result->has_point)
        return (SpritehitRect){(int64_t)floor(result->point.x), (int64_t)floor(result->point.y), 1,
                               1};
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

Panel pair_depict(const Record *common, int w, int h) {
    const PairRecord *record = as_pair(common);
    const ReportedSprite *subjects[2] = {record->a, record->b ? record->b : record->a};
    const Colour colours[2] = {A_COLOUR, B_COLOUR};
    SpritehitSprite pair[2];
    for (int i = 0; i < 2; i++)
        sprite_at(&subjects[i]->mover, moment_of(record), &pair[i]);
    Panel panel = panel_new(sh_rect_join(sprite_area(&pair[0]), sprite_area(&pair[1])), w, h);
    for (int i = 1; i >= 0; i--) {
        panel_start_layer(&panel);
        panel_draw_sprite(&panel, &pair[i], &subjects[i]->pixels, colours[i]);
    }
    for (int i = 1; i >= 0; i--) {
        panel_outline(&panel, pair[i].box, colours[i], 0);
        if (panel.shrink > 1)
            panel_point_out(&panel, pair[i].box, colours[i], false);
    }
    panel_outline(&panel, sh_rect_meet(pair[0].box, pair[1].box), REGION_COLOUR, 4);
    if (record->question->expect == EXPECT_INSIDE)
        panel_paint(&panel, spritehit_bounds(&pair[0]), in_first_only, pair, MARK_COLOUR,
                    INK_MARKED);
    else if (record->encounter.result.collide)
        mark_collision(&panel, pair, false);
    return panel;
}

void pair_mark(Panel *panel, double time, const Record *common) {
    const PairRecord *record = as_pair(common);
    SpritehitSprite pair[2];
    if (!sprite_at(&record->a->mover, time, &pair[0]) || moment_of(record) != time)
        return;
    sprite_at(&record->b->mover, time, &pair[1]);
    /* The scene shows a sprite's first frame, which may not be the one that collides. */
    for (int i = 0; i < 2; i++) {
        const ReportedSprite *subject = i ? record->b : record->a;
        if (!subject->has_frame)
            continue;
        panel_start_layer(panel);
        panel_draw_sprite(panel, &pair[i], &subject->pixels, PLAIN_COLOUR);
    }
    mark_collision(panel, pair, true);
}
