/* The pixel rule, under every key. */
#include "core/inner.h"
#include "support/reference.h"
#include "support/testing.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const SpritehitQuery BY_PIXEL = {.method = SPRITEHIT_BY_PIXEL};

static void compare_with_pixels(const Model *a, const Model *b) {
    Pixels pixels = model_pixels(a);
    SpritehitResult expected = {0};
    for (size_t i = 0; i < pixels.count; i++) {
        SpritehitPixel at = pixels.items[i];
        if (!model_covers(b, at.x, at.y))
            continue;
        expected.first = expected.pixels++ ? expected.first : at;
        expected.bounds = sh_rect_join(expected.bounds, (SpritehitRect){at.x, at.y, 1, 1});
    }
    SpritehitResult found =
        checked(&a->sprite, &b->sprite, (SpritehitQuery){SPRITEHIT_BY_PIXEL, .inside = true});
    HOLDS(found.pixels == expected.pixels && found.collide == (expected.pixels > 0));
    HOLDS(!found.pixels || !memcmp(&found.first, &expected.first, sizeof found.first));
    HOLDS(!found.pixels || !memcmp(&found.bounds, &expected.bounds, sizeof found.bounds));
    HOLDS(found.outside == pixels.count - expected.pixels);
    HOLDS(found.inside == (pixels.count && pixels.count == expected.pixels));
    SpritehitQuery verdict = {.method = SPRITEHIT_BY_PIXEL, .verdict_only = true};
    HOLDS(checked(&a->sprite, &b->sprite, verdict).collide == found.collide);
    free(pixels.items);
}

TEST(every_placement_follows_the_pixel_rule) {
    FOR_EACH_KERNEL FOR_ROUNDS(500) {
        Model a;
        Model b;
        random_model(&a, round % 10 ? 40 : 160);
        random_model(&b, round % 10 ? 40 : 160);
        compare_with_pixels(&a, &b);
        int x = random_int(-20, 20);
        int y = random_int(-20, 20);
        HOLDS(spritehit_covers(&a.sprite, x, y) == model_covers(&a, x, y));
        model_free(&a);
        model_free(&b);
    }
}

TEST(swapping_or_moving_both_changes_nothing) {
    FOR_ROUNDS(1500) {
        Model models[2];
        SpritehitVector by = {random_int(-9000000, 9000000), random_int(-9000000, 9000000)};
        for (int i = 0; i < 2; i++)
            random_model(&models[i], 40);
        uint64_t pixels = checked(&models[0].sprite, &models[1].sprite, BY_PIXEL).pixels;
        HOLDS(checked(&models[1].sprite, &models[0].sprite, BY_PIXEL).pixels == pixels);
        for (int i = 0; i < 2; i++) {
            models[i].placement.matrix.e += by.x;
            models[i].placement.matrix.f += by.y;
            model_place(&models[i]);
        }
        HOLDS(checked(&models[0].sprite, &models[1].sprite, BY_PIXEL).pixels == pixels);
        for (int i = 0; i < 2; i++)
            model_free(&models[i]);
    }
}

TEST(four_quarter_turns_are_the_identity) {
    FOR_ROUNDS(300) {
        Model model;
        random_model(&model, 40);
        model.placement.rotate = 0;
        model_place(&model);
        SpritehitSprite upright = model.sprite;
        uint64_t count = checked(&upright, &upright, BY_PIXEL).pixels;
        model.placement.rotate = 4 * 90;
        model_place(&model);
        HOLDS(checked(&upright, &model.sprite, BY_PIXEL).pixels == count);
        HOLDS(checked(&model.sprite, &model.sprite, BY_PIXEL).pixels == count);
        model_free(&model);
    }
}

TEST(a_quarter_turn_loses_no_pixel) {
    FOR_ROUNDS(300) {
        Drawing drawing = random_drawing(random_int(1, 70), random_int(1, 70));
        SpritehitSprite turned =
            placed(spritehit_mask_figure(drawing.mask), random_int(-40, 40) / 4.0,
                   random_int(-40, 40) / 4.0, 90 * random_int(-4, 4));
        HOLDS(checked(&turned, &turned, BY_PIXEL).pixels == spritehit_mask_count(drawing.mask));
        drawing_free(&drawing);
    }
}

TEST(sprites_that_abut_never_collide) {
    FOR_ROUNDS(1000) {
        Model pair[2] = {{.figure = spritehit_rect_figure(random_int(1, 9), random_int(1, 9))}};
        pair[0].placement = spritehit_default_placement(&pair[0].figure);
        pair[0].placement.position =
            (SpritehitVector){random_int(-20, 20) / 4.0, random_int(-20, 20) / 4.0};
        pair[0].placement.rotate = 15 * random_int(0, 24);
        pair[1] = pair[0];
        pair[1].placement.flip_x = one_in(2);
        pair[1].placement.origin.x = 1;
        model_place(&pair[0]);
        model_place(&pair[1]);
        HOLDS(!checked(&pair[0].sprite, &pair[1].sprite, BY_PIXEL).collide);
    }
}

TEST(a_hugely_scaled_dot_is_drawn_only_in_the_region) {
    const uint8_t solid[4] = {0, 0, 0, 255};
    SpritehitMask *dot = spritehit_mask_from_rgba(solid, 1, 1, 4, 0);
    Model model = {.figure = spritehit_mask_figure(dot)};
    model.placement = spritehit_default_placement(&model.figure);
    model.placement.scale = (SpritehitVector){8e6, 8e6};
    model_place(&model);
    SpritehitSprite small = placed(spritehit_rect_figure(4, 4), 7999998, 100, 0);
    assert_int_equal(checked(&model.sprite, &small, BY_PIXEL).pixels, 8);
    SpritehitResult result;
    assert_int_equal(spritehit_check(&model.sprite, &model.sprite, &BY_PIXEL, &result),
                     SPRITEHIT_REGION_TOO_LARGE);
    spritehit_mask_free(dot);
}

TEST(bad_placements_are_refused) {
    SpritehitFigure figure = spritehit_rect_figure(4, 4);
    SpritehitSprite sprite;
    SpritehitPlacement placement = spritehit_default_placement(&figure);
    placement.rotate = NAN;
    assert_int_equal(spritehit_place(&figure, &placement, &sprite), SPRITEHIT_INVALID);
    placement = spritehit_default_placement(&figure);
    placement.size.x = -1;
    assert_int_equal(spritehit_place(&figure, &placement, &sprite), SPRITEHIT_INVALID);
    placement = spritehit_default_placement(&figure);
    placement.position.x = SPRITEHIT_MAX_REACH - 3;
    assert_int_equal(spritehit_place(&figure, &placement, &sprite), SPRITEHIT_BOX_TOO_FAR);
    placement.position.x--;
    assert_int_equal(spritehit_place(&figure, &placement, &sprite), SPRITEHIT_OK);
    assert_int_equal(spritehit_move(&sprite, (SpritehitVector){0, 1e300}), SPRITEHIT_MOVED_TOO_FAR);
}

RUN_TESTS(cmocka_unit_test(every_placement_follows_the_pixel_rule),
          cmocka_unit_test(swapping_or_moving_both_changes_nothing),
          cmocka_unit_test(four_quarter_turns_are_the_identity),
          cmocka_unit_test(a_quarter_turn_loses_no_pixel),
          cmocka_unit_test(sprites_that_abut_never_collide),
          cmocka_unit_test(a_hugely_scaled_dot_is_drawn_only_in_the_region),
          cmocka_unit_test(bad_placements_are_refused))
