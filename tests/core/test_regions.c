/* Regions are held to a flood fill that asks the pair check about every place. */
#include "support/reference.h"
#include "support/testing.h"

#include <math.h>

enum { REACH = 48, SIDE = 2 * REACH, MOST_WALLS = 6 };

/* A cell holds its region, 0 if it is no place, or this until the flood gets there. */
#define UNFILLED UINT32_MAX
static uint32_t cells[SIDE][SIDE];

static void mark_places(const SpritehitSprite *body, const SpritehitSprite *walls,
                        const SpritehitSprite *bounds) {
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            SpritehitSprite moved = *body;
            HOLDS(!spritehit_move(&moved, (SpritehitVector){x - REACH, y - REACH}));
            bool is_a_place =
                checked(&moved, bounds, (SpritehitQuery){SPRITEHIT_BY_PIXEL, .inside = true})
                    .inside &&
                !checked(&moved, walls, (SpritehitQuery){SPRITEHIT_BY_PIXEL, .verdict_only = true})
                     .collide;
            cells[y][x] = is_a_place ? UNFILLED : 0;
        }
    }
}

static void flood(int x, int y, uint32_t region, SpritehitPixel *least, SpritehitPixel *most) {
    if (x < 0 || y < 0 || x >= SIDE || y >= SIDE || cells[y][x] != UNFILLED)
        return;
    cells[y][x] = region;
    if (x < least->x)
        least->x = x;
    if (x > most->x)
        most->x = x;
    if (y > most->y)
        most->y = y;
    flood(x - 1, y, region, least, most);
    flood(x + 1, y, region, least, most);
    flood(x, y - 1, region, least, most);
    flood(x, y + 1, region, least, most);
}

static uint32_t hold_to_flood(const SpritehitSprite *body, const SpritehitSprite *walls,
                              const SpritehitSprite *bounds) {
    SpritehitRegions *regions;
    HOLDS(!spritehit_regions_new(body, walls, bounds, &regions));
    mark_places(body, walls, bounds);
    uint32_t count = 0;
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            if (cells[y][x] == UNFILLED) {
                SpritehitPixel least = {x, y};
                SpritehitPixel most = least;
                flood(x, y, ++count, &least, &most);
                SpritehitRect box = spritehit_region_bounds(regions, count);
                HOLDS(box.x == least.x - REACH && box.y == least.y - REACH);
                HOLDS(box.w == most.x - least.x + 1 && box.h == most.y - least.y + 1);
            }
            HOLDS(spritehit_region_at(regions, x - REACH, y - REACH) == cells[y][x]);
        }
    }
    HOLDS(spritehit_regions_count(regions) == count);
    spritehit_regions_free(regions);
    return count;
}

static SpritehitSprite random_bounds(void) {
    static const SpritehitVector DIAMOND[] = {{0, -16}, {30, 0}, {0, 16}, {-30, 0}};
    if (one_in(3))
        return placed(spritehit_polygon_figure(DIAMOND, 4), random_real(-1, 1), 0, 0);
    return placed(spritehit_rect_figure(random_real(20, 44), random_int(20, 44)),
                  random_real(-22, -18), -20, 0);
}

/* No wall is thinner than a pixel, since such a wall blocks more than the pair check sees. */
static SpritehitSprite random_wall(const Drawing *drawing) {
    static const SpritehitVector SLOPE[] = {{0, 12}, {16, 0}, {16, 12}};
    static const SpritehitVector NOOK[] = {{0, 0}, {20, 0}, {20, 4}, {4, 4}, {4, 18}, {0, 18}};
    const SpritehitFigure figures[] = {
        spritehit_mask_figure(drawing->mask),
        spritehit_rect_figure(random_real(1.5, 6), random_real(2, 50)),
        spritehit_circle_figure(random_real(2, 9)),
        spritehit_capsule_figure(random_real(3, 9), random_real(3, 30)),
        spritehit_polygon_figure(SLOPE, 3),
        spritehit_polygon_figure(NOOK, 6),
    };
    SpritehitFigure figure = RANDOM_OF(figures);
    if (one_in(2))
        return placed(figure, random_int(-24, 16), random_int(-24, 16), 90 * random_int(0, 3));
    return placed(figure, random_real(-24, 16), random_real(-24, 16),
                  one_in(2) * random_real(0, 360));
}

TEST(regions_are_those_of_a_flood_fill) {
    int divided = 0;
    FOR_ROUNDS(400) {
        Model body;
        random_model(&body, 6);
        Drawing drawing = random_drawing(random_int(1, 24), random_int(1, 24));
        SpritehitSprite parts[MOST_WALLS];
        int count = random_int(1, MOST_WALLS);
        for (int i = 0; i < count; i++)
            parts[i] = random_wall(&drawing);
        SpritehitSprite walls;
        SpritehitGroup *group = spritehit_group_new(parts, (size_t)count, &walls);
        SpritehitSprite bounds = random_bounds();
        SpritehitRegions *regions;
        if (checked(&body.sprite, &body.sprite, (SpritehitQuery){.method = SPRITEHIT_BY_PIXEL})
                .pixels)
            divided += hold_to_flood(&body.sprite, count > 1 ? &walls : parts, &bounds) > 1;
        else
            HOLDS(spritehit_regions_new(&body.sprite, &walls, &bounds, &regions) ==
                  SPRITEHIT_INVALID);
        spritehit_group_free(group);
        drawing_free(&drawing);
        model_free(&body);
    }
    assert_true(divided > 20);
}

/* The wall runs right across the room, within a pixel or two of its middle. */
static void hold_apart(SpritehitSprite wall, double radians) {
    SpritehitSprite body = placed(spritehit_rect_figure(1, 1), 0, 0, 0);
    SpritehitSprite bounds = placed(spritehit_rect_figure(40, 40), -20, -20, 0);
    SpritehitRegions *regions;
    HOLDS(!spritehit_regions_new(&body, &wall, &bounds, &regions));
    int64_t x = lround(-6 * sin(radians));
    int64_t y = lround(6 * cos(radians));
    uint32_t near = spritehit_region_at(regions, x, y);
    uint32_t far = spritehit_region_at(regions, -x, -y);
    HOLDS(near && far && near != far);
    spritehit_regions_free(regions);
}

TEST(lines_and_thin_walls_do_not_leak) {
    static const double WIDTHS[] = {0.001, 0.3, 0.5, 0.99, 1, 1.01};
    FOR_ROUNDS(2000) {
        double degrees = one_in(3) ? 45 * random_int(0, 7) : random_real(0, 360);
        double radians = degrees * acos(-1) / 180;
        SpritehitVector along = {50 * cos(radians), 50 * sin(radians)};
        double shift = one_in(2) ? random_int(0, 2) / 2.0 : random_real(0, 1);
        SpritehitVector ends[] = {{shift - along.x, shift - along.y},
                                  {shift + along.x, shift + along.y}};
        hold_apart(placed(spritehit_polyline_figure(ends, 2), 0, 0, 0), radians);
        hold_apart(
            placed(spritehit_rect_figure(100, RANDOM_OF(WIDTHS)), ends[0].x, ends[0].y, degrees),
            radians);
    }
}

TEST(walls_that_are_too_intricate_only_together_are_refused) {
    static const SpritehitVector LINE[] = {{0, 0}, {900000, 1000000}};
    SpritehitSprite parts[MOST_WALLS];
    for (int i = 0; i < MOST_WALLS; i++)
        parts[i] = placed(spritehit_polyline_figure(LINE, 2), 40 * i, 0, 0);
    SpritehitSprite walls;
    SpritehitGroup *group = spritehit_group_new(parts, MOST_WALLS, &walls);
    SpritehitSprite body = placed(spritehit_rect_figure(10, 10), 0, 0, 0);
    SpritehitSprite bounds = placed(spritehit_rect_figure(1e6, 1e6), 0, 0, 0);
    SpritehitRegions *regions;
    assert_int_equal(spritehit_regions_new(&body, &walls, &bounds, &regions),
                     SPRITEHIT_TOO_INTRICATE);
    spritehit_group_free(group);
}

RUN_TESTS(cmocka_unit_test(regions_are_those_of_a_flood_fill),
          cmocka_unit_test(lines_and_thin_walls_do_not_leak),
          cmocka_unit_test(walls_that_are_too_intricate_only_together_are_refused))
