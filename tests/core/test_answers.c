/* Reach, the contact normal and hit boxes, each against its definition. */
#include "core/inner.h"
#include "support/reference.h"
#include "support/testing.h"

#include <stdlib.h>

TEST(reach_is_every_move_that_hits) {
    FOR_ROUNDS(150) {
        Model a;
        Model b;
        random_model(&a, 12);
        random_model(&b, 12);
        SpritehitMask *moves;
        SpritehitPixel corner;
        HOLDS(!spritehit_reach(&a.sprite, &b.sprite, &moves, &corner));
        Pixels own = model_pixels(&a);
        SpritehitRect from = a.sprite.box;
        SpritehitRect to = b.sprite.box;
        uint64_t hits = 0;
        for (int64_t y = to.y - from.y - from.h; y <= to.y + to.h - from.y; y++) {
            for (int64_t x = to.x - from.x - from.w; x <= to.x + to.w - from.x; x++) {
                bool hit = pixels_hit(own, (SpritehitPixel){x, y}, &b);
                HOLDS(hit == spritehit_mask_is_solid(moves, x - corner.x, y - corner.y));
                hits += hit;
            }
        }
        HOLDS(hits == spritehit_mask_count(moves));
        spritehit_mask_free(moves);
        free(own.items);
        model_free(&a);
        model_free(&b);
    }
}

static double shared_after(Pixels own, int x, int y, const Model *b, SpritehitVector *sum) {
    double count = 0;
    for (size_t i = 0; i < own.count; i++) {
        if (model_covers(b, own.items[i].x + x, own.items[i].y + y)) {
            *sum = sh_plus(*sum, (SpritehitVector){(double)own.items[i].x + 0.5,
                                                   (double)own.items[i].y + 0.5});
            count++;
        }
    }
    return count;
}

TEST(the_centroid_and_the_normal) {
    FOR_ROUNDS(300) {
        Model a;
        Model b;
        random_model(&a, 70);
        random_model(&b, 70);
        SpritehitResult result =
            checked(&a.sprite, &b.sprite, (SpritehitQuery){SPRITEHIT_BY_PIXEL, .measure = true});
        Pixels own = model_pixels(&a);
        SpritehitVector sum = {0};
        double count = shared_after(own, 0, 0, &b, &sum);
        HOLDS(result.has_centroid == (count > 0));
        HOLDS(sh_length(sh_minus(sh_times(result.centroid, count), sum)) < 1e-6);
        SpritehitVector slope = {
            shared_after(own, -1, 0, &b, &sum) - shared_after(own, 1, 0, &b, &sum),
            shared_after(own, 0, -1, &b, &sum) - shared_after(own, 0, 1, &b, &sum)};
        HOLDS(result.has_normal == (count > 0 && sh_length(slope) > 0));
        HOLDS(!result.has_normal ||
              sh_length(sh_minus(sh_times(result.normal, sh_length(slope)), slope)) < 1e-9);
        free(own.items);
        model_free(&a);
        model_free(&b);
    }
}

/* Besides the usual kinds, checkerboards and single pixels. */
static Drawing awkward_drawing(int side) {
    Drawing drawing = random_drawing(random_int(1, side), random_int(1, side));
    if (!one_in(4))
        return drawing;
    int step = random_int(1, 3);
    int only = one_in(2) ? random_int(0, drawing.w * drawing.h - 1) : -1;
    for (int i = 0; i < drawing.w * drawing.h; i++)
        drawing.rgba[4 * i + 3] =
            (only < 0 ? (i % drawing.w / step + i / drawing.w / step) % 2 : i == only) ? 255 : 0;
    spritehit_mask_free(drawing.mask);
    drawing.mask = spritehit_mask_from_rgba(drawing.rgba, drawing.w, drawing.h, 4L * drawing.w,
                                            drawing.threshold);
    return drawing;
}

typedef struct Edge {
    SpritehitVector from, to;
} Edge;

static double side_of(Edge edge, SpritehitVector point) {
    return sh_cross(sh_minus(edge.to, edge.from), sh_minus(point, edge.from));
}

static bool lies_on(Edge edge, SpritehitVector point) {
    return side_of(edge, point) == 0 &&
           sh_dot(sh_minus(edge.from, point), sh_minus(edge.to, point)) <= 0;
}

static size_t edges_of(const SpritehitOutline *outline, Edge *edges) {
    size_t i = 0;
    for (size_t polygon = 0, first = 0; polygon < outline->count;
         first = outline->ends[polygon++]) {
        HOLDS(outline->ends[polygon] >= first + 3);
        for (; i < outline->ends[polygon]; i++)
            edges[i] = (Edge){outline->points[i],
                              outline->points[i + 1 < outline->ends[polygon] ? i + 1 : first]};
    }
    return i;
}

static int winding(const Edge *edges, size_t count, SpritehitVector point) {
    int turns = 0;
    for (size_t i = 0; i < count; i++)
        if ((edges[i].from.y <= point.y) != (edges[i].to.y <= point.y) &&
            (side_of(edges[i], point) > 0) == (edges[i].to.y > edges[i].from.y))
            turns += edges[i].to.y > edges[i].from.y ? 1 : -1;
    return turns;
}

static bool cuts_texel(Edge edge, double x, double y) {
    bool sides[2] = {false, false};
    for (int i = 0; i < 4; i++) {
        double side = side_of(edge, (SpritehitVector){x + i % 2, y + (i > 1)});
        sides[side > 0] |= side != 0;
    }
    return sides[0] && sides[1] && fmax(edge.from.x, edge.to.x) > x &&
           fmin(edge.from.x, edge.to.x) < x + 1 && fmax(edge.from.y, edge.to.y) > y &&
           fmin(edge.from.y, edge.to.y) < y + 1;
}

static void verify_outline(const Drawing *drawing, size_t most, bool convex) {
    static SpritehitOutline outline;
    static Edge edges[SPRITEHIT_MAX_OUTLINE];
    HOLDS(!spritehit_outline(drawing->mask, most, convex, &outline));
    size_t count = edges_of(&outline, edges);
    HOLDS(count <= most && !count == !spritehit_mask_count(drawing->mask));
    double area = 0;
    for (size_t i = 0; i < count; i++) {
        area += sh_cross(edges[i].from, edges[i].to) / 2;
        HOLDS(sh_extents_meet(sh_extent_of(spritehit_mask_bounds(drawing->mask)),
                              sh_extent_at(edges[i].from)));
        size_t through_its_start = 0;
        for (size_t k = 0; k < count; k++) {
            through_its_start += lies_on(edges[k], edges[i].from);
            HOLDS(side_of(edges[i], edges[k].from) * side_of(edges[i], edges[k].to) >= 0 ||
                  side_of(edges[k], edges[i].from) * side_of(edges[k], edges[i].to) >= 0);
            HOLDS(!convex || side_of(edges[i], edges[k].from) >= 0);
        }
        HOLDS(through_its_start == 2);
    }
    HOLDS(area == outline.area &&
          area <= (double)sh_rect_area(spritehit_mask_bounds(drawing->mask)));
    for (int at = 0; at < drawing->w * drawing->h; at++) {
        int x = at % drawing->w;
        int y = at / drawing->w;
        bool solid = drawing_is_solid(drawing, x, y);
        int turns = winding(edges, count, (SpritehitVector){x + 0.5001, y + 0.50003});
        HOLDS(turns == 1 || (!turns && !solid));
        for (size_t i = 0; solid && i < count; i++)
            HOLDS(!cuts_texel(edges[i], x, y));
    }
}

TEST(an_outline_is_valid_and_holds_every_texel) {
    FOR_ROUNDS(400) {
        Drawing drawing = awkward_drawing(one_in(50) ? 150 : 30);
        verify_outline(&drawing, (size_t)random_int(4, one_in(4) ? 200 : 20), one_in(4));
        drawing_free(&drawing);
    }
}

/* It is the smallest if no half of its rim is free of corners. */
TEST(the_circle_is_the_smallest) {
    FOR_ROUNDS(200) {
        Drawing drawing = awkward_drawing(25);
        SpritehitVector centre;
        double radius;
        HOLDS(!spritehit_enclosing_circle(drawing.mask, &centre, &radius));
        bool held[36] = {false};
        for (int i = 0; i < 4 * drawing.w * drawing.h; i++) {
            SpritehitPixel texel = {i / 4 % drawing.w, i / 4 / drawing.w};
            if (!drawing_is_solid(&drawing, texel.x, texel.y))
                continue;
            SpritehitVector out = sh_minus(
                (SpritehitVector){(double)texel.x + i % 2, (double)texel.y + (i % 4 > 1)}, centre);
            HOLDS(sh_length(out) <= radius + 1e-9);
            for (int way = 0; way < 36; way++)
                held[way] |=
                    sh_length(out) > radius - 1e-6 && sh_dot(out, sh_direction(10 * way)) > -1e-6;
        }
        for (int way = 0; way < 36; way++)
            HOLDS(held[way] == (radius > 0));
        drawing_free(&drawing);
    }
}

RUN_TESTS(cmocka_unit_test(reach_is_every_move_that_hits),
          cmocka_unit_test(the_centroid_and_the_normal),
          cmocka_unit_test(an_outline_is_valid_and_holds_every_texel),
          cmocka_unit_test(the_circle_is_the_smallest))
