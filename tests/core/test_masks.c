/* Every kernel against the pixels themselves. */
#include "core/cut.h"
#include "core/kernels/kernels.h"
#include "core/rect.h"
#include "support/reference.h"
#include "support/testing.h"

#include <limits.h>
#include <stdlib.h>

static const int WIDTHS[] = {1, 2, 17, 31, 32, 33, 63, 64, 65, 127, 128, 129, 255, 256, 257};
static const int HEIGHTS[] = {1, 3, 15, 16, 17, 32, 33, 100, 128, 129, 200};

static uint64_t shared_pixels(const Drawing *a, const Drawing *b, int dx, int dy) {
    uint64_t count = 0;
    for (int64_t y = sh_max(dy, 0); y < sh_min(a->h, (int64_t)dy + b->h); y++)
        for (int64_t x = sh_max(dx, 0); x < sh_min(a->w, (int64_t)dx + b->w); x++)
            count += drawing_is_solid(a, x, y) && drawing_is_solid(b, x - dx, y - dy);
    return count;
}

static void compare_at(const Drawing *a, const Drawing *b, int dx, int dy) {
    uint64_t expected = shared_pixels(a, b, dx, dy);
    HOLDS(spritehit_masks_overlap(a->mask, b->mask, dx, dy) == (expected > 0));
    HOLDS(spritehit_masks_overlap_area(a->mask, b->mask, dx, dy) == expected);
}

/* Walks from a hit to a miss, since pairs that only just touch are the hard ones. */
static void compare_near_contact(const Drawing *a, const Drawing *b, int hit_x, int hit_y) {
    int step_x = random_int(-1, 1);
    int step_y = step_x ? random_int(-1, 1) : 1 - 2 * random_int(0, 1);
    while (spritehit_masks_overlap(a->mask, b->mask, hit_x + step_x, hit_y + step_y)) {
        hit_x += step_x;
        hit_y += step_y;
    }
    compare_at(a, b, hit_x, hit_y);
    compare_at(a, b, hit_x + step_x, hit_y + step_y);
}

static void compare_and_free(Drawing a, Drawing b, int offsets) {
    while (offsets--) {
        int dx = random_int(-b.w - 2, a.w + 2);
        int dy = random_int(-b.h - 2, a.h + 2);
        compare_at(&a, &b, dx, dy);
        compare_near_contact(&a, &b, dx, dy);
    }
    static const int FAR[] = {INT_MIN, -70000, -32768, 0, 32768, 65536, INT_MAX};
    compare_at(&a, &b, RANDOM_OF(FAR), RANDOM_OF(FAR));
    drawing_free(&a);
    drawing_free(&b);
}

TEST(overlap_and_area_match_the_pixels) {
    FOR_EACH_KERNEL FOR_ROUNDS(250) {
        Drawing a = random_drawing(RANDOM_OF(WIDTHS), RANDOM_OF(HEIGHTS));
        compare_and_free(a, random_drawing(RANDOM_OF(WIDTHS), RANDOM_OF(HEIGHTS)), 12);
    }
}

TEST(tall_masks_match_the_pixels) {
    FOR_EACH_KERNEL FOR_ROUNDS(20) {
        Drawing a = random_drawing(random_int(1, 200), random_int(129, 2300));
        compare_and_free(a, random_drawing(random_int(1, 200), random_int(129, 2300)), 12);
    }
}

TEST(the_widest_masks_match_the_pixels) {
    FOR_EACH_KERNEL FOR_ROUNDS(10) {
        Drawing a = random_drawing(SPRITEHIT_MAX_SIDE, 2);
        compare_and_free(a, random_drawing(SPRITEHIT_MAX_SIDE - random_int(0, 1), 2), 4);
    }
}

TEST(a_mask_holds_the_pixels_above_the_threshold) {
    FOR_EACH_KERNEL FOR_ROUNDS(150) {
        Drawing drawing = random_drawing(RANDOM_OF(WIDTHS), random_int(1, 20));
        uint64_t count = 0;
        SpritehitRect bounds = {0};
        for (int y = -1; y <= drawing.h; y++) {
            for (int x = -1; x <= drawing.w; x++) {
                bool solid = drawing_is_solid(&drawing, x, y);
                HOLDS(sh_mask_get(drawing.mask, x, y) == solid);
                count += solid;
                bounds = sh_rect_join(bounds, (SpritehitRect){x, y, solid, solid});
            }
        }
        SpritehitRect found = spritehit_mask_bounds(drawing.mask);
        HOLDS(spritehit_mask_count(drawing.mask) == count && found.w == bounds.w);
        HOLDS(!count || (found.x == bounds.x && found.y == bounds.y && found.h == bounds.h));
        drawing_free(&drawing);
    }
}

TEST(bare_alpha_packs_as_rgba_does) {
    FOR_EACH_KERNEL FOR_ROUNDS(200) {
        int count = RANDOM_OF(WIDTHS);
        uint8_t threshold = (uint8_t)random_int(0, 254);
        uint8_t alpha[320];
        uint64_t words[5];
        for (int x = 0; x < 320; x++)
            alpha[x] = (uint8_t)(one_in(2) ? threshold + random_int(0, 1) : random_int(0, 255));
        sh_kernels()->pack_alpha(alpha, count, threshold, words);
        for (int x = 0; x < (count + 63) / 64 * 64; x++)
            HOLDS((words[x / 64] >> x % 64 & 1) == (x < count && alpha[x] > threshold));
    }
}

TEST(a_negative_stride_reads_rows_upwards) {
    const uint8_t rgba[] = {0, 0, 0, 255, 0, 0, 0, 0};
    SpritehitMask *mask = spritehit_mask_from_rgba(rgba + 4, 1, 2, -4, 0);
    assert_int_equal(spritehit_mask_bounds(mask).y, 1);
    spritehit_mask_free(mask);
}

TEST(impossible_masks_are_refused) {
    const uint8_t rgba[4] = {0};
    assert_null(spritehit_mask_from_rgba(NULL, 1, 1, 4, 0));
    assert_null(spritehit_mask_from_rgba(rgba, 0, 1, 4, 0));
    assert_null(spritehit_mask_from_rgba(rgba, 1, -1, 4, 0));
    assert_null(spritehit_mask_from_rgba(rgba, SPRITEHIT_MAX_SIDE + 1, 1, 4, 0));
    assert_null(spritehit_mask_from_rgba(rgba, 16385, 16384, 0, 0));
}

TEST(a_cut_takes_its_own_pixels_and_no_neighbour) {
    FOR_ROUNDS(200) {
        Drawing sheet = random_drawing(200, 200);
        ShCut cut = {random_int(0, 99),         random_int(0, 99),  random_int(0, 100),
                     random_int(0, 100),        random_int(0, 3),   (int16_t)random_int(0, 1),
                     (int16_t)random_int(0, 1), random_int(-9, 9),  random_int(-9, 9),
                     random_int(1, 110),        random_int(1, 110), NULL};
        SpritehitMask *mask = sh_cut_mask(&cut, sheet.mask);
        for (int y = -1; y <= cut.frame_h; y++) {
            for (int x = -1; x <= cut.frame_w; x++) {
                int u = cut.flip_x ? cut.w - 1 - (x - cut.x) : x - cut.x;
                int v = cut.flip_y ? cut.h - 1 - (y - cut.y) : y - cut.y;
                int w = cut.w;
                int h = cut.h;
                bool kept = x >= 0 && y >= 0 && x < cut.frame_w && y < cut.frame_h && u >= 0 &&
                            v >= 0 && u < w && v < h;
                for (int turn = 0; turn < cut.turns; turn++) {
                    const int turned[] = {h - 1 - v, u, h, w};
                    u = turned[0], v = turned[1], w = turned[2], h = turned[3];
                }
                HOLDS(sh_mask_get(mask, x, y) ==
                      (kept && drawing_is_solid(&sheet, cut.sheet_x + u, cut.sheet_y + v)));
            }
        }
        spritehit_mask_free(mask);
        drawing_free(&sheet);
    }
}

RUN_TESTS(cmocka_unit_test(overlap_and_area_match_the_pixels),
          cmocka_unit_test(tall_masks_match_the_pixels),
          cmocka_unit_test(the_widest_masks_match_the_pixels),
          cmocka_unit_test(a_mask_holds_the_pixels_above_the_threshold),
          cmocka_unit_test(bare_alpha_packs_as_rgba_does),
          cmocka_unit_test(a_negative_stride_reads_rows_upwards),
          cmocka_unit_test(impossible_masks_are_refused),
          cmocka_unit_test(a_cut_takes_its_own_pixels_and_no_neighbour))
