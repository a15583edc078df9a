/* The exact method, against every texel with every texel. */
#include "core/matrix.h"
#include "support/cells.h"
#include "support/testing.h"

#define TOLERANCE (1.0 / 256)

static const SpritehitQuery EXACT = {.method = SPRITEHIT_BY_EXACT};
static const SpritehitQuery MEASURE = {SPRITEHIT_BY_EXACT, .measure = true};
static const SpritehitQuery INSIDE = {SPRITEHIT_BY_EXACT, .inside = true};

static void random_solid(Model *model, int side) {
    random_model(model, side);
    if (!one_in(8))
        return;
    model->figure = spritehit_polyline_figure(model->points, (size_t)random_int(2, 3));
    SpritehitPlacement usual = spritehit_default_placement(&model->figure);
    model->placement.size = usual.size;
    model->placement.origin = usual.origin;
    model_place(model);
}

static void random_pair(Model pair[2]) {
    random_solid(&pair[0], 10);
    random_solid(&pair[1], 10);
}

static void free_pair(Model pair[2]) {
    model_free(&pair[0]);
    model_free(&pair[1]);
}

static SpritehitSprite moved(SpritehitSprite sprite, SpritehitVector by) {
    HOLDS(!spritehit_move(&sprite, by));
    return sprite;
}

static double separation_of(const Model pair[2]) {
    Cells cells[2] = {model_cells(&pair[0]), model_cells(&pair[1])};
    double separation = cells_separation(&cells[0], &cells[1]);
    cells_free(&cells[0]);
    cells_free(&cells[1]);
    return separation;
}

static void holds_point(const Model *model, SpritehitVector point) {
    Cells cells = model_cells(model);
    HOLDS(cells_distance_to(&cells, point) < TOLERANCE);
    cells_free(&cells);
}

TEST(verdict_gap_and_point_match_the_reference) {
    int between_pixels = 0;
    FOR_ROUNDS(2000) {
        Model pair[2];
        random_pair(pair);
        double separation = separation_of(pair);
        SpritehitResult result = checked(&pair[0].sprite, &pair[1].sprite, MEASURE);
        SpritehitResult drawn = checked(&pair[0].sprite, &pair[1].sprite,
                                        (SpritehitQuery){.method = SPRITEHIT_BY_PIXEL});
        HOLDS(result.collide || !drawn.collide);
        HOLDS(result.pixels == drawn.pixels);
        HOLDS(result.collide ? separation < TOLERANCE : separation > -2 * TOLERANCE);
        HOLDS(result.has_gap ? fabs(result.gap - fmax(separation, 0)) < TOLERANCE
                             : isinf(separation));
        HOLDS(result.has_point == result.collide);
        for (int i = 0; i < 2 && result.has_point; i++)
            holds_point(&pair[i], result.point);
        SpritehitQuery cheap = {SPRITEHIT_BY_EXACT, .verdict_only = true,
                                .clearance = random_real(0, 3)};
        HOLDS(checked(&pair[0].sprite, &pair[1].sprite, cheap).collide ==
              (result.has_gap && result.gap < cheap.clearance));
        between_pixels += result.collide && !result.pixels;
        free_pair(pair);
    }
    assert_true(between_pixels > 50);
}

TEST(moving_turning_and_scaling_both_changes_no_verdict) {
    FOR_ROUNDS(1500) {
        Model pair[2];
        random_pair(pair);
        double separation = separation_of(pair);
        double scale = one_in(2) ? random_real(0.05, 1) : random_real(1, 9);
        SpritehitVector turn = sh_times(sh_direction(random_real(0, 360)), scale);
        SpritehitMatrix both = {
            turn.x, turn.y, -turn.y, turn.x, random_real(-9e6, 9e6), random_real(-99, 99)};
        for (int i = 0; i < 2; i++) {
            SpritehitMatrix *matrix = &pair[i].placement.matrix;
            *matrix = sh_compose_linear(&both, matrix);
            matrix->e += both.e;
            matrix->f += both.f;
            model_place(&pair[i]);
        }
        if (fabs(separation) * fmin(scale, 1) > 2 * TOLERANCE)
            HOLDS(checked(&pair[0].sprite, &pair[1].sprite, EXACT).collide == (separation < 0));
        free_pair(pair);
    }
}

static void holds_push(const SpritehitSprite *a, const SpritehitSprite *b, SpritehitMethod method) {
    SpritehitResult result = checked(a, b, (SpritehitQuery){method, .measure = true});
    HOLDS(result.has_push == result.collide);
    int64_t length = result.push.x * result.push.x + result.push.y * result.push.y;
    int64_t most = (int64_t)sqrt((double)length);
    bool passed = false;
    for (int64_t y = -most; result.collide && y <= most; y++) {
        for (int64_t x = -most; x <= most; x++) {
            bool is_push = x == result.push.x && y == result.push.y;
            SpritehitSprite after = moved(*a, (SpritehitVector){(double)x, (double)y});
            if (x * x + y * y + passed <= length)
                HOLDS(checked(&after, b, (SpritehitQuery){method, .verdict_only = true}).collide !=
                      is_push);
            passed = passed || is_push;
        }
    }
}

TEST(the_push_frees_and_no_shorter_move_does) {
    FOR_ROUNDS(800) {
        Model pair[2];
        random_pair(pair);
        holds_push(&pair[0].sprite, &pair[1].sprite,
                   one_in(5) ? SPRITEHIT_BY_BOX : SPRITEHIT_BY_EXACT);
        free_pair(pair);
    }
}

/* The farthest that a corner or the middle of a cell of the first lies outside the second. */
static double sticking_out(const Model pair[2]) {
    Cells cells[2] = {model_cells(&pair[0]), model_cells(&pair[1])};
    double farthest = cells[0].count ? 0 : INFINITY;
    for (size_t i = 0; i < cells[0].count; i++)
        for (int k = 0; k < cells[0].items[i].count; k += 1 + cells[0].items[i].count / 20)
            farthest = fmax(farthest, cells_distance_to(&cells[1], cells[0].items[i].corners[k]));
    cells_free(&cells[0]);
    cells_free(&cells[1]);
    return farthest;
}

TEST(inside_is_to_meet_none_of_what_is_left_out) {
    int inside = 0;
    FOR_ROUNDS(1500) {
        Model pair[2];
        random_solid(&pair[0], 3);
        random_solid(&pair[1], 16);
        SpritehitRect box = pair[1].sprite.box;
        pair[0].placement.position =
            (SpritehitVector){(double)box.x + random_real(0, (double)box.w),
                              (double)box.y + random_real(0, (double)box.h)};
        model_place(&pair[0]);
        const SpritehitSprite *a = &pair[0].sprite;
        SpritehitResult result = checked(a, &pair[1].sprite, INSIDE);
        HOLDS(!result.inside || sticking_out(pair) < 3 * TOLERANCE);
        HOLDS(!one_in(5) || checked(a, a, INSIDE).inside == !spritehit_is_empty(a));
        if (pair[1].figure.kind == SPRITEHIT_MASK &&
            pair[1].placement.size.x * pair[1].placement.size.y > 0) {
            Model rest = pair[1];
            rest.drawing = inverted_drawing(&pair[1].drawing);
            rest.figure = spritehit_mask_figure(rest.drawing.mask);
            model_place(&rest);
            Model frame = pair[1];
            frame.figure = spritehit_rect_figure(rest.figure.w, rest.figure.h);
            model_place(&frame);
            double separation = separation_of((const Model[]){pair[0], rest});
            if (fabs(separation) > 4 * TOLERANCE && checked(a, &frame.sprite, INSIDE).inside)
                HOLDS(result.inside == (separation > 0));
            model_free(&rest);
        }
        inside += result.inside;
        free_pair(pair);
    }
    assert_true(inside > 100);
}

TEST(a_slide_meets_what_its_moments_do) {
    enum { MOMENTS = 200 };
    int tunnelled = 0;
    FOR_ROUNDS(500) {
        Model pair[2];
        random_pair(pair);
        SpritehitVector way =
            sh_times(sh_direction(one_in(2) ? 45 * random_int(0, 7) : random_real(0, 360)), 90);
        SpritehitMover a = {moved(pair[0].sprite, sh_times(way, -0.5)), {.velocity = way}};
        SpritehitMover b = {.sprite = pair[1].sprite};
        SpritehitQuery query = {SPRITEHIT_BY_EXACT, .clearance = one_in(2) ? 0 : random_real(0, 4)};
        SpritehitEncounter met;
        HOLDS(!spritehit_check_motion(&a, &b, &query, (SpritehitTimeline){1, false}, &met));
        for (int i = 0; i < MOMENTS * (met.contact < 0 ? 1 : met.contact); i++) {
            SpritehitSprite then = moved(a.sprite, sh_times(way, (double)i / MOMENTS - 1e-4));
            SpritehitResult result = checked(&then, &b.sprite, query);
            HOLDS(!result.collide || result.pixels);
        }
        SpritehitSprite then = moved(a.sprite, sh_times(way, met.contact));
        if (met.contact > 0)
            HOLDS(fabs(checked(&then, &b.sprite, MEASURE).gap - query.clearance) < TOLERANCE);
        tunnelled += met.contact > 0 && met.step < 0;
        free_pair(pair);
    }
    assert_true(tunnelled > 200);
}

TEST(a_group_is_its_parts_together) {
    enum { PARTS = 5 };
    FOR_ROUNDS(500) {
        Model a;
        Model models[PARTS];
        SpritehitSprite parts[PARTS];
        SpritehitVector shift = {random_int(-8, 8) / 4.0, random_int(-2, 2)};
        SpritehitQuery query = {one_in(2) ? SPRITEHIT_BY_PIXEL : SPRITEHIT_BY_EXACT,
                                .measure = true};
        random_model(&a, 6);
        double gap = INFINITY;
        bool collide = false;
        for (int i = 0; i < PARTS; i++) {
            random_model(&models[i], 8);
            parts[i] = moved(models[i].sprite,
                             (SpritehitVector){random_int(-12, 12), random_int(-12, 12)});
            SpritehitSprite shifted = moved(parts[i], shift);
            SpritehitResult own = checked(&a.sprite, &shifted, query);
            gap = own.has_gap ? fmin(gap, own.gap) : gap;
            collide = collide || own.collide;
        }
        SpritehitSprite all;
        SpritehitGroup *group = spritehit_group_new(parts, PARTS, &all);
        all = moved(all, shift);
        SpritehitResult result = checked(&a.sprite, &all, query);
        HOLDS(result.collide == collide || gap < TOLERANCE);
        HOLDS(result.has_gap ? fabs(result.gap - gap) < 1e-9 : isinf(gap));
        holds_push(&a.sprite, &all, query.method);
        spritehit_group_free(group);
        for (int i = 0; i < PARTS; i++)
            model_free(&models[i]);
        model_free(&a);
    }
}

static bool collides(SpritehitFigure a, double x, double y, const SpritehitSprite *b) {
    SpritehitSprite sprite = placed(a, x, y, 0);
    return checked(&sprite, b, EXACT).collide;
}

TEST(the_tolerance_takes_each_solid_whole) {
    static const SpritehitVector SLOT[] = {{0, 0}, {4, 0},  {4, 8},   {6, 8},
                                           {6, 0}, {10, 0}, {10, 10}, {0, 10}};
    static const SpritehitVector LEVEL[] = {{1, 0}, {3, 0}};
    SpritehitSprite walls[3] = {placed(spritehit_rect_figure(4, 10), 0, 0, 0),
                                placed(spritehit_rect_figure(4, 10), 6, 0, 0),
                                placed(spritehit_rect_figure(10, 2), 0, 8, 0)};
    SpritehitSprite slots[2] = {placed(spritehit_polygon_figure(SLOT, 8), 0, 0, 0)};
    SpritehitGroup *group = spritehit_group_new(walls, 3, &slots[1]);
    SpritehitFigure line = spritehit_polyline_figure(LEVEL, 2);
    for (const SpritehitSprite *slot = slots; slot < slots + 2; slot++) {
        assert_false(collides(spritehit_rect_figure(2, 8), 4, 0, slot));
        assert_false(collides(spritehit_rect_figure(2, 8), 4.002, 0.002, slot));
        assert_true(collides(spritehit_rect_figure(2, 8), 4.003, 0.003, slot));
        assert_true(collides(spritehit_rect_figure(2.002, 8), 3.999, 0, slot));
        assert_false(collides(line, 0, 0.003, slot));
        assert_true(collides(line, 0, 0.005, slot));
        assert_true(collides(line, 0, 8, slot));
        assert_true(collides(spritehit_circle_figure(1e-5), 2, 8, slot));
        assert_true(collides(slots[0].figure, 0, 0, slot));
        assert_false(collides(slots[0].figure, 9.997, 0, slot));
        assert_true(checked(&slots[0], slot, INSIDE).inside);
    }
    spritehit_group_free(group);
}

RUN_TESTS(cmocka_unit_test(verdict_gap_and_point_match_the_reference),
          cmocka_unit_test(moving_turning_and_scaling_both_changes_no_verdict),
          cmocka_unit_test(the_push_frees_and_no_shorter_move_does),
          cmocka_unit_test(inside_is_to_meet_none_of_what_is_left_out),
          cmocka_unit_test(a_slide_meets_what_its_moments_do),
          cmocka_unit_test(a_group_is_its_parts_together),
          cmocka_unit_test(the_tolerance_takes_each_solid_whole))
