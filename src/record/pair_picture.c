/* A pair or a miss in a picture. */
#include "record/pair.h"
#include "record/two_sprites.h"

static double moment_of(const PairRecord *record) {
    const SpritehitEncounter *encounter = &record->encounter;
    if (record->steps >= 0 && encounter->leaves >= 0)
        return encounter->leaves;
    if (record->steps >= 0 && encounter->contact >= 0)
        return encounter->contact;
    return record->record.a->mover.motion.start;
}

static bool in_both(const void *context, int64_t x, int64_t y) {
    const SpritehitSprite *pair = context;
    return shown_covers(&pair[0], x, y) && shown_covers(&pair[1], x, y);
}

static bool in_first_only(const void *context, int64_t x, int64_t y) {
    const SpritehitSprite *pair = context;
    return shown_covers(&pair[0], x, y) && !shown_covers(&pair[1], x, y);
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

/* In a scene: the first sprite, or if that is large the place where they meet, and what is round
 * it. */
static SpritehitRect close_up(const Record *record, Sight sight, const SpritehitSprite pair[2]) {
    enum { MARGIN = 24, LARGE = 256, SMALLEST_SIDE = 128 };
    SpritehitRect area = sprite_area(&pair[0]);
    if (area.w + area.h > LARGE && sight.collide)
        area = where_they_meet(pair, &(SpritehitResult){0});
    area = sh_rect_join(area, record->area);
    /* Round a mere point, the margin alone would show too little to tell the place by. */
    int64_t margin = sh_max(MARGIN, (SMALLEST_SIDE - sh_max(area.w, area.h)) / 2);
    return sh_rect_grow(area, margin + (int64_t)sh_least(sight.gap, LARGE / 2.0));
}

/* A scene has drawn each sprite already, but only its first frame, and none of its hidden shapes.
 */
static void draw_both(Panel *panel, const Record *record, bool hides_b,
                      const SpritehitSprite pair[2], const Colour colours[2]) {
    for (int i = record->b ? 1 : 0; i >= 0; i--) {
        const ReportedSprite *sprite = i ? record->b : record->a;
        bool drawn = record->backdrop.scene && !sprite->has_frame;
        if (drawn && (colours[i] == PLAIN_COLOUR || (i && hides_b)))
            continue;
        panel_start_layer(panel);
        panel_draw_sprite(panel, &pair[i], drawn ? NULL : &sprite->pixels, colours[i]);
    }
}

Panel two_sprites_depict(const Record *record, Sight sight, int w, int h) {
    const Overview *scene = record->backdrop.scene;
    const Colour colours[2] = {A_COLOUR, B_COLOUR};
    SpritehitSprite pair[2];
    sprite_at(&record->a->mover, sight.time, &pair[0]);
    sprite_at(&(record->b ? record->b : record->a)->mover, sight.time, &pair[1]);
    Panel panel = panel_new(scene ? close_up(record, sight, pair)
                                  : sh_rect_join(sprite_area(&pair[0]), sprite_area(&pair[1])),
                            w, h);
    record_draw_scene(record, &panel, sight.time);
    draw_both(&panel, record, sight.hides_b, pair, colours);
    for (int i = !scene; i >= 0; i--) {
        panel_outline(&panel, sprite_area(&pair[i]), colours[i], 0);
        if (panel.shrink > 1 || scene)
            panel_point_out(&panel, sprite_area(&pair[i]), colours[i], false);
    }
    if (record->count > 1 && record->area.w)
        panel_mark_area(&panel, record->area);
    if (!scene)
        panel_outline(&panel, sh_rect_meet(pair[0].box, pair[1].box), REGION_COLOUR, 4);
    if (sight.marks_what_sticks_out)
        panel_paint(&panel, spritehit_bounds(&pair[0]), in_first_only, pair, MARK_COLOUR,
                    INK_MARKED);
    else if (sight.collide)
        mark_collision(&panel, pair, false);
    return panel;
}

Panel pair_depict(const Record *common, int w, int h) {
    const PairRecord *record = as_pair(common);
    const SpritehitResult *result = &record->encounter.result;
    /* What sticks out of one cell may well lie in the next. */
    bool has_all_of_b = !common->b->layer || record->joins_cells;
    Sight sight = {moment_of(record), result->has_gap ? result->gap : 0, result->collide,
                   .marks_what_sticks_out =
                       record->question->expect == EXPECT_INSIDE && has_all_of_b};
    return two_sprites_depict(common, sight, w, h);
}

SpritehitRect pair_locate(const Record *common) {
    const PairRecord *record = as_pair(common);
    const SpritehitResult *result = &record->encounter.result;
    if (!result->collide || common->area.w)
        return locate_first_sprite(common);
    if (result->pixels && record->steps < 0)
        return result->bounds;
    SpritehitSprite pair[2];
    sprite_at(&common->a->mover, moment_of(record), &pair[0]);
    sprite_at(&common->b->mover, moment_of(record), &pair[1]);
    return where_they_meet(pair, &(SpritehitResult){0});
}

void pair_mark(Panel *panel, double time, const Record *common) {
    const PairRecord *record = as_pair(common);
    SpritehitSprite pair[2];
    if (!record->encounter.result.collide || !sprite_at(&record->record.a->mover, time, &pair[0]) ||
        moment_of(record) != time)
        return;
    sprite_at(&record->record.b->mover, time, &pair[1]);
    const SpritehitResult *result = &record->encounter.result;
    SpritehitPixel start =
        result->pixels ? result->first : (SpritehitPixel){result->region.x, result->region.y};
    if (panel_can_afford(panel, sh_rect_join(pair[0].box, pair[1].box)))
        draw_both(panel, common, false, pair, (const Colour[]){PLAIN_COLOUR, PLAIN_COLOUR});
    else if (panel_is_marked_at(panel, start))
        return; /* It is one of a pile, which shows already. */
    mark_collision(panel, pair, true);
}
