#include "core/shape.h"

#include "core/sprite.h"

#include <float.h>

static double dot(SpritehitVector a, SpritehitVector b) {
    return a.x * b.x + a.y * b.y;
}

static double length(SpritehitVector vector) {
    return sqrt(dot(vector, vector));
}

static SpritehitVector minus(SpritehitVector a, SpritehitVector b) {
    return (SpritehitVector){a.x - b.x, a.y - b.y};
}

static SpritehitVector normal(SpritehitVector vector) {
    return (SpritehitVector){-vector.y, vector.x};
}

/* A direction or offset, in the rectangle's own axes. */
static SpritehitVector along(const ShShape *rect, SpritehitVector vector) {
    return (SpritehitVector){dot(vector, rect->axis), dot(vector, normal(rect->axis))};
}

bool sh_is_shape(const SpritehitSprite *placed) {
    const ShSprite *sprite = sh_sprite(placed);
    SpritehitKind kind = sprite->figure.kind;
    if (kind != SPRITEHIT_RECT && kind != SPRITEHIT_CIRCLE)
        return false;
    const double rounding = 1e-12;
    const SpritehitMatrix *m = &sprite->to_world;
    SpritehitVector across = {m->a, m->b};
    SpritehitVector down = {m->c, m->d};
    bool square_cornered = fabs(dot(across, down)) <= rounding * length(across) * length(down);
    bool even = fabs(length(across) - length(down)) <= rounding * length(across);
    return sprite->empty || (square_cornered && (kind == SPRITEHIT_RECT || even));
}

static ShShape shape_of(const ShSprite *sprite, SpritehitMethod method) {
    if (method == SPRITEHIT_BY_BOX) {
        ShExtent box = sh_sprite_extent(sprite);
        return (ShShape){.centre = {(box.x0 + box.x1) / 2, (box.y0 + box.y1) / 2},
                         .axis = {1, 0},
                         .half = {(box.x1 - box.x0) / 2, (box.y1 - box.y0) / 2}};
    }
    const SpritehitMatrix *m = &sprite->to_world;
    SpritehitVector half = {sprite->figure.w / 2, sprite->figure.h / 2};
    SpritehitVector scale = {hypot(m->a, m->b), hypot(m->c, m->d)};
    return (ShShape){.round = sprite->figure.kind == SPRITEHIT_CIRCLE,
                     .centre = sh_sprite_point(sprite, half),
                     .axis = {m->a / scale.x, m->b / scale.x},
                     .half = {half.x * scale.x, half.y * scale.y}};
}

static double magnitude(const ShSprite *sprite) {
    ShExtent box = sh_sprite_world_extent(sprite);
    return sh_most(sh_most(-box.x0, box.x1), sh_most(-box.y0, box.y1));
}

ShShapePair sh_shape_pair(const ShSprite *a, const ShSprite *b, SpritehitMethod method) {
    /* Millions of pixels out, a typed position is itself rounded by more than 1e-9. */
    double rounding = sh_most(magnitude(a), magnitude(b)) * DBL_EPSILON;
    ShShapePair pair = {shape_of(a, method), shape_of(b, method), sh_most(1e-9, rounding)};
    pair.b.centre.x += (double)(b->whole.x - a->whole.x);
    pair.b.centre.y += (double)(b->whole.y - a->whole.y);
    return pair;
}

static double distance_to_rect(const ShShape *rect, SpritehitVector point) {
    SpritehitVector at = along(rect, minus(point, rect->centre));
    SpritehitVector out = {fabs(at.x) - rect->half.x, fabs(at.y) - rect->half.y};
    if (out.x <= 0 && out.y <= 0)
        return sh_most(out.x, out.y);
    return length((SpritehitVector){sh_most(out.x, 0), sh_most(out.y, 0)});
}

/* One of the four directions in which two rectangles can lie apart. */
static SpritehitVector separating_axis(const ShShapePair *pair, int index) {
    SpritehitVector axis = index & 2 ? pair->b.axis : pair->a.axis;
    return index & 1 ? normal(axis) : axis;
}

/* How far apart the centres can be in this direction while the rectangles overlap in it. */
static double combined_reach(const ShShapePair *pair, SpritehitVector axis) {
    SpritehitVector in_a = along(&pair->a, axis);
    SpritehitVector in_b = along(&pair->b, axis);
    return fabs(in_a.x) * pair->a.half.x + fabs(in_a.y) * pair->a.half.y +
           fabs(in_b.x) * pair->b.half.x + fabs(in_b.y) * pair->b.half.y;
}

static SpritehitVector own_corner(const ShShape *rect, int index) {
    return (SpritehitVector){index & 1 ? rect->half.x : -rect->half.x,
                             index & 2 ? rect->half.y : -rect->half.y};
}

static double nearest_corner(const ShShape *from, const ShShape *to) {
    SpritehitVector down = normal(from->axis);
    SpritehitMatrix to_world = {from->axis.x, from->axis.y,   down.x,
                                down.y,       from->centre.x, from->centre.y};
    double nearest = INFINITY;
    for (int i = 0; i < 4; i++)
        nearest =
            sh_least(nearest, distance_to_rect(to, sh_transform(&to_world, own_corner(from, i))));
    return nearest;
}

static double rects_separation(const ShShapePair *pair) {
    SpritehitVector apart = minus(pair->b.centre, pair->a.centre);
    double widest = -INFINITY;
    for (int i = 0; i < 4; i++) {
        SpritehitVector axis = separating_axis(pair, i);
        widest = sh_most(widest, fabs(dot(apart, axis)) - combined_reach(pair, axis));
    }
    if (widest <= 0)
        return widest;
    return sh_least(nearest_corner(&pair->a, &pair->b), nearest_corner(&pair->b, &pair->a));
}

double sh_shapes_separation(const ShShapePair *pair) {
    const ShShape *a = &pair->a;
    const ShShape *b = &pair->b;
    double separation;
    if (a->round && b->round)
        separation = length(minus(a->centre, b->centre)) - (a->half.x + b->half.x);
    else if (a->round)
        separation = distance_to_rect(b, a->centre) - a->half.x;
    else if (b->round)
        separation = distance_to_rect(a, b->centre) - b->half.x;
    else
        separation = rects_separation(pair);
    return fabs(separation) < pair->tolerance ? 0 : separation;
}

/* When a point that slides from 0,0 first comes within `radius` of `target`. */
static double point_meets_disc(SpritehitVector slide, SpritehitVector target, double radius) {
    double speed = length(slide);
    if (speed == 0)
        return SH_NO_CONTACT;
    double ahead = dot(target, slide) / speed;
    double aside = fabs(dot(target, normal(slide))) / speed;
    if (aside >= radius)
        return SH_NO_CONTACT;
    double chord = sqrt((radius - aside) * (radius + aside));
    return sh_window_start(sh_window_narrow((ShWindow){0, 1}, ahead - chord, ahead + chord, speed));
}

static double point_meets_box(SpritehitVector slide, SpritehitVector target, double half_w,
                              double half_h) {
    ShWindow window =
        sh_window_narrow((ShWindow){0, 1}, target.x - half_w, target.x + half_w, slide.x);
    return sh_window_start(sh_window_narrow(window, target.y - half_h, target.y + half_h, slide.y));
}

/* The centre meets the rectangle grown by the radius: two crossed boxes and four discs. */
static double circle_meets_rect(const ShShape *circle, const ShShape *rect, SpritehitVector slide,
                                double depth) {
    SpritehitVector target = along(rect, minus(rect->centre, circle->centre));
    SpritehitVector own_slide = along(rect, slide);
    double radius = circle->half.x - depth;
    double time = sh_least(point_meets_box(own_slide, target, rect->half.x + radius, rect->half.y),
                           point_meets_box(own_slide, target, rect->half.x, rect->half.y + radius));
    for (int i = 0; i < 4; i++)
        time =
            sh_least(time, point_meets_disc(own_slide, minus(target, own_corner(rect, i)), radius));
    return time;
}

/* When they first overlap by more than `depth`. */
static double time_at_depth(const ShShapePair *pair, SpritehitVector slide, double depth) {
    const ShShape *a = &pair->a;
    const ShShape *b = &pair->b;
    SpritehitVector apart = minus(b->centre, a->centre);
    if (a->round && b->round)
        return point_meets_disc(slide, apart, a->half.x + b->half.x - depth);
    if (a->round)
        return circle_meets_rect(a, b, slide, depth);
    if (b->round)
        return circle_meets_rect(b, a, (SpritehitVector){-slide.x, -slide.y}, depth);
    ShWindow window = {0, 1};
    for (int i = 0; i < 4; i++) {
        SpritehitVector axis = separating_axis(pair, i);
        double reach = combined_reach(pair, axis) - depth;
        window = sh_window_narrow(window, dot(apart, axis) - reach, dot(apart, axis) + reach,
                                  dot(slide, axis));
    }
    return sh_window_start(window);
}

double sh_shapes_contact(const ShShapePair *pair, SpritehitVector slide) {
    /* The tolerance decides whether they meet, but is no part of when. */
    double deep = time_at_depth(pair, slide, pair->tolerance);
    return deep == SH_NO_CONTACT ? deep : sh_least(deep, time_at_depth(pair, slide, 0));
}
