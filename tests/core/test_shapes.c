/* Rectangles and circles in real numbers, against points taken closely along their edges. */
#include "support/reference.h"
#include "support/testing.h"

#include <math.h>

enum { EDGE_POINTS = 2000 };

typedef struct Shape {
    bool round;
    double x, y, w, h, degrees;
} Shape;

static Shape random_shape(void) {
    return (Shape){one_in(2),
                   random_real(-15, 15),
                   random_real(-15, 15),
                   random_real(0.5, 12),
                   random_real(0.5, 12),
                   one_in(2) ? 0 : random_real(0, 360)};
}

static SpritehitSprite sprite_of(Shape s) {
    return placed(s.round ? spritehit_circle_figure(s.w) : spritehit_rect_figure(s.w, s.h), s.x,
                  s.y, s.degrees);
}

static SpritehitVector turn(double x, double y, double degrees) {
    double radians = degrees * acos(-1) / 180;
    return (SpritehitVector){x * cos(radians) - y * sin(radians),
                             x * sin(radians) + y * cos(radians)};
}

static SpritehitVector edge_point(Shape s, int index) {
    double along = fmod(4.0 * index / EDGE_POINTS, 1);
    const double across[] = {along, 1, 1 - along, 0};
    int side = 4 * index / EDGE_POINTS;
    SpritehitVector offset =
        s.round ? turn(s.w, 0, 360.0 * index / EDGE_POINTS)
                : turn(across[side] * s.w, across[(side + 3) % 4] * s.h, s.degrees);
    return (SpritehitVector){s.x + offset.x, s.y + offset.y};
}

static double distance_to(Shape s, SpritehitVector point) {
    SpritehitVector own = turn(point.x - s.x, point.y - s.y, -s.degrees);
    if (s.round)
        return fmax(hypot(own.x, own.y) - s.w, 0);
    return hypot(own.x - fmax(0, fmin(own.x, s.w)), own.y - fmax(0, fmin(own.y, s.h)));
}

TEST(the_gap_is_that_of_the_nearest_edge_points) {
    const double coarseness = 0.03;
    FOR_ROUNDS(400) {
        Shape a = random_shape();
        Shape b = random_shape();
        double gap = INFINITY;
        for (int i = 0; i < EDGE_POINTS; i++)
            gap =
                fmin(gap, fmin(distance_to(a, edge_point(b, i)), distance_to(b, edge_point(a, i))));
        SpritehitSprite sprites[2] = {sprite_of(a), sprite_of(b)};
        SpritehitResult result =
            checked(&sprites[0], &sprites[1], (SpritehitQuery){.measure = true});
        HOLDS(result.method == SPRITEHIT_BY_SHAPE && !result.counted);
        HOLDS(result.gap <= gap + 1e-9 && result.gap > gap - coarseness);
        HOLDS(result.collide == (result.gap == 0));
    }
}

TEST(a_slide_meets_when_the_shapes_first_overlap) {
    enum { MOMENTS = 200 };
    int contacts = 0;
    FOR_ROUNDS(400) {
        SpritehitMover a = {sprite_of(random_shape()), spritehit_default_motion()};
        SpritehitMover b = {sprite_of(random_shape()), spritehit_default_motion()};
        SpritehitVector slide = a.motion.velocity =
            (SpritehitVector){random_real(-40, 40), random_real(-40, 40)};
        SpritehitQuery query = {.method = one_in(3) ? SPRITEHIT_BY_BOX : SPRITEHIT_BY_SHAPE};
        SpritehitEncounter met;
        HOLDS(!spritehit_check_motion(&a, &b, &query, (SpritehitTimeline){1, false}, &met));
        for (int i = 0; i <= MOMENTS + (met.contact >= 0); i++) {
            double time = i > MOMENTS ? met.contact + 1e-7 : (double)i / MOMENTS;
            SpritehitSprite moved = a.sprite;
            spritehit_move(&moved, (SpritehitVector){slide.x * time, slide.y * time});
            if (met.contact < 0 || time < met.contact || i > MOMENTS)
                HOLDS(checked(&moved, &b.sprite, query).collide == (i > MOMENTS));
        }
        contacts += met.contact > 0;
    }
    assert_true(contacts > 30);
}

TEST(touching_is_not_colliding) {
    SpritehitSprite left = placed(spritehit_rect_figure(0.2, 1), 0.1, 0, 0);
    SpritehitSprite right = placed(spritehit_rect_figure(1, 1), 0.3, 0, 0);
    assert_false(checked(&left, &right, (SpritehitQuery){0}).collide);
    assert_true(checked(&left, &right, (SpritehitQuery){.touching = true}).collide);
    SpritehitSprite near = placed(spritehit_circle_figure(2), 0, 0, 0);
    SpritehitSprite far = placed(spritehit_circle_figure(3), 3, 4, 0);
    assert_false(checked(&near, &far, (SpritehitQuery){0}).collide);
    assert_true(checked(&near, &far, (SpritehitQuery){.method = SPRITEHIT_BY_BOX}).collide);
}

TEST(a_squashed_circle_is_no_shape) {
    Model oval = {.figure = spritehit_circle_figure(5)};
    oval.placement = spritehit_default_placement(&oval.figure);
    oval.placement.scale.x = 2;
    model_place(&oval);
    assert_int_equal(checked(&oval.sprite, &oval.sprite, (SpritehitQuery){0}).method,
                     SPRITEHIT_BY_EXACT);
    SpritehitResult result;
    assert_int_equal(spritehit_check(&oval.sprite, &oval.sprite,
                                     &(SpritehitQuery){.method = SPRITEHIT_BY_SHAPE}, &result),
                     SPRITEHIT_NOT_A_SHAPE);
}

TEST(a_shape_of_no_area_hits_nothing) {
    SpritehitSprite line = placed(spritehit_rect_figure(0, 5), 2, 2, 0);
    SpritehitSprite block = placed(spritehit_rect_figure(9, 9), 0, 0, 0);
    for (SpritehitMethod method = SPRITEHIT_BY_AUTO; method <= SPRITEHIT_BY_SHAPE; method++)
        assert_false(checked(&line, &block, (SpritehitQuery){method, .clearance = 3}).collide);
}

RUN_TESTS(cmocka_unit_test(the_gap_is_that_of_the_nearest_edge_points),
          cmocka_unit_test(a_slide_meets_when_the_shapes_first_overlap),
          cmocka_unit_test(touching_is_not_colliding),
          cmocka_unit_test(a_squashed_circle_is_no_shape),
          cmocka_unit_test(a_shape_of_no_area_hits_nothing))
