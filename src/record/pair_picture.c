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

static void mark_collision(Painter *painter, const SpritehitSprite pair[2], bool in_scene) {
    SpritehitResult result;
    SpritehitRect meeting = where_they_meet(pair, &result);
    if (result.pixels)
        painter->mark(painter, meeting, in_both, pair, MARK_COLOUR);
    /* A shrunken picture's samples can miss every one of them. */
    if (result.pixels && painter->shrink > 1)
        painter->mark(painter, (SpritehitRect){result.first.x, result.first.y, 1, 1}, in_both, pair,
                      MARK_COLOUR);
    painter->point_out(painter, meeting, MARK_COLOUR, in_scene || !result.pixels);
}

static void place_both(const Record *record, double time, SpritehitSprite pair[2]) {
    sprite_at(&record->a->mover, time, &pair[0]);
    sprite_at(&(record->b ? record->b : record->a)->mover, time, &pair[1]);
}

/* In a scene, the close-up is of the first sprite, or if that is large of the place where they
 * meet. */
Focus two_sprites_focus(const Record *record, Sight sight) {
    enum { LARGE = 256 };
    SpritehitSprite pair[2];
    place_both(record, sight.time, pair);
    SpritehitRect area = sprite_area(&pair[0]);
    if (!record->backdrop.scene)
        return (Focus){sh_rect_join(area, sprite_area(&pair[1])), .time = sight.time};
    SpritehitRect place = sight.collide && !record->area.w
                              ? where_they_meet(pair, &(SpritehitResult){0})
                              : locate_first_sprite(record);
    area = sh_rect_join(area.w + area.h > LARGE && sight.collide ? place : area, record->area);
    return (Focus){sh_rect_grow(with_surroundings(area), (int64_t)sh_least(sight.gap, LARGE / 2.0)),
                   place, sight.time};
}

/* A scene has drawn each sprite already, but only its first frame, and none of its
 * hidden shapes. */
static void draw_both(Painter *painter, const Record *record, bool hides_b,
                      const SpritehitSprite pair[2], const Colour colours[2]) {
    for (int i = record->b ? 1 : 0; i >= 0; i--) {
        const ReportedSprite *sprite = i ? record->b : record->a;
        bool drawn = record->backdrop.scene && !sprite->has_frame;
        if (drawn && (colours[i] == PLAIN_COLOUR || (i && hides_b)))
            continue;
        painter->start_layer(painter, false);
        paint_sprite(painter, &pair[i], drawn ? NULL : &sprite->pixels, colours[i]);
    }
}

void two_sprites_draw(Painter *painter, const Record *record, Sight sight) {
    const Overview *scene = record->backdrop.scene;
    const Colour colours[2] = {A_COLOUR, B_COLOUR};
    SpritehitSprite pair[2];
    place_both(record, sight.time, pair);
    if (record->count > 1 && record->area.w) {
        paint_places(painter, record->places, record->area);
        return;
    }
    draw_both(painter, record, sight.hides_b, pair, colours);
    for (int i = !scene; i >= 0; i--) {
        painter->outline(painter, sprite_area(&pair[i]), colours[i], false);
        if (painter->shrink > 1 || scene)
            painter->point_out(painter, sprite_area(&pair[i]), colours[i], false);
    }
    if (!scene)
        painter->outline(painter, sh_rect_meet(pair[0].box, pair[1].box), REGION_COLOUR, true);
    if (sight.marks_what_sticks_out)
        painter->mark(painter, spritehit_bounds(&pair[0]), in_first_only, pair, MARK_COLOUR);
    else if (sight.collide)
        mark_collision(painter, pair, false);
}

static Sight sight_of(const PairRecord *record) {
    const SpritehitResult *result = &record->encounter.result;
    /* What sticks out of one cell may well lie in the next. */
    bool has_all_of_b = !record->record.b->layer || record->joins_cells;
    return (Sight){moment_of(record), result->has_gap ? result->gap : 0, result->collide,
                   .marks_what_sticks_out =
                       record->question->expect == EXPECT_INSIDE && has_all_of_b};
}

Focus pair_focus(const Record *common) {
    return two_sprites_focus(common, sight_of(as_pair(common)));
}

void pair_draw(Painter *painter, const Record *common) {
    two_sprites_draw(painter, common, sight_of(as_pair(common)));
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
        draw_both(&panel->painter, common, false, pair,
                  (const Colour[]){PLAIN_COLOUR, PLAIN_COLOUR});
    else if (panel_is_marked_at(panel, start))
        return; /* It is one of a pile, which shows already. */
    mark_collision(&panel->painter, pair, true);
}
