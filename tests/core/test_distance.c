/* Gap, clearance and push, against every pixel and every move. */
#include "support/reference.h"
#include "support/testing.h"

#include <math.h>
#include <stdlib.h>

static const SpritehitQuery MEASURE = {.method = SPRITEHIT_BY_PIXEL, .measure = true};

static double gap_between(Pixels a, Pixels b) {
    int64_t least = INT64_MAX;
    for (size_t i = 0; i < a.count; i++) {
        for (size_t j = 0; j < b.count; j++) {
            int64_t across = llabs(a.items[i].x - b.items[j].x);
            int64_t down = llabs(a.items[i].y - b.items[j].y);
            across -= across > 0;
            down -= down > 0;
            least = across * across + down * down < least ? across * across + down * down : least;
        }
    }
    return least == INT64_MAX ? INFINITY : sqrt((double)least);
}

static bool is_near(const Model *a, const Model *b, bool touching, double clearance) {
    SpritehitQuery query = {SPRITEHIT_BY_PIXEL, .touching = touching, .clearance = clearance};
    return checked(&a->sprite, &b->sprite, query).collide;
}

TEST(the_gap_is_the_least_between_any_two_pixels) {
    FOR_ROUNDS(400) {
        Model a;
        Model b;
        random_model(&a, round % 8 ? 20 : 90);
        random_model(&b, 20);
        b.placement.position.x += random_int(-30, 30);
        model_place(&b);
        Pixels pixels[2] = {model_pixels(&a), model_pixels(&b)};
        double gap = gap_between(pixels[0], pixels[1]);
        SpritehitResult result = checked(&a.sprite, &b.sprite, MEASURE);
        HOLDS(result.has_gap == isfinite(gap) && (!result.has_gap || result.gap == gap));
        HOLDS(is_near(&a, &b, true, 0) == (gap == 0));
        double clearance = isfinite(gap) && gap > 0 && one_in(2) ? gap : random_real(0.01, 25);
        HOLDS(is_near(&a, &b, false, clearance) == (gap < clearance));
        free(pixels[0].items);
        free(pixels[1].items);
        model_free(&a);
        model_free(&b);
    }
}

static void verify_push(const Model *a, const Model *b, SpritehitPixel push) {
    Pixels pixels = model_pixels(a);
    HOLDS(!pixels_hit(pixels, push, b));
    int64_t length = push.x * push.x + push.y * push.y;
    int64_t reach = (int64_t)sqrt((double)length) + 1;
    for (int64_t y = -reach; y <= reach; y++) {
        for (int64_t x = -reach; x <= reach; x++) {
            bool wins_tie = y < push.y || (y == push.y && x < push.x);
            if (x * x + y * y < length + wins_tie)
                HOLDS(pixels_hit(pixels, (SpritehitPixel){x, y}, b));
        }
    }
    free(pixels.items);
}

TEST(the_push_separates_and_no_shorter_move_does) {
    int pushes = 0;
    FOR_ROUNDS(600) {
        Model a;
        Model b;
        random_model(&a, 20);
        random_model(&b, round % 8 ? 20 : 150);
        SpritehitResult result = checked(&a.sprite, &b.sprite, MEASURE);
        HOLDS(result.has_push == result.collide);
        if (result.has_push)
            verify_push(&a, &b, result.push);
        pushes += result.has_push;
        model_free(&a);
        model_free(&b);
    }
    assert_true(pushes > 100);
}

TEST(only_the_neighbourhood_is_measured) {
    SpritehitSprite large = placed(spritehit_circle_figure(4e6), 4e6, 0, 0);
    SpritehitSprite small = placed(spritehit_rect_figure(1, 1), -5, 0, 0);
    assert_true(checked(&large, &small, MEASURE).gap == 4);
    small = placed(spritehit_rect_figure(1, 1), 300, 0, 0);
    assert_int_equal(checked(&small, &large, MEASURE).push.x, -301);
    SpritehitResult result;
    large = placed(spritehit_rect_figure(4097, 4096), 0, 0, 0);
    assert_int_equal(spritehit_check(&large, &large, &MEASURE, &result),
                     SPRITEHIT_TOO_LARGE_TO_MEASURE);
}

RUN_TESTS(cmocka_unit_test(the_gap_is_the_least_between_any_two_pixels),
          cmocka_unit_test(the_push_separates_and_no_shorter_move_does),
          cmocka_unit_test(only_the_neighbourhood_is_measured))
