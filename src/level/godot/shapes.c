/* The nodes that are collision shapes. */
#include "level/godot/placer.h"

#include <string.h>

/* A world boundary ends this many pixels from the point that places it. */
enum { BOUNDARY_REACH = 1 << 21 };

void godot_add_polygon(GodotPlacer *placer, const Variant *points, double left_out,
                       SpritehitMatrix matrix) {
    size_t count = points && points->numbers ? points->count / 2 : 0;
    if (count)
        parts_add_polygon(&placer->parts, points->numbers,
                          count - (size_t)fmin(fmax(left_out, 0), (double)count), matrix);
}

/* A shape acts only as the direct child of a body or an area, which an unknown type may be. */
static Aspect aspect_of(const Placed *placed) {
    if (node_flag(placed->node, "disabled", false) || placed->parent_is_removed)
        return ASPECT_DISABLED;
    if (godot_is_area(placed->parent_type))
        return ASPECT_AREA;
    bool may_be_body = placed->refusal && godot_space_of(placed->parent_type) == UNKNOWN;
    return godot_is_body(placed->parent_type) || may_be_body ? ASPECT_SHAPE : ASPECT_DISABLED;
}

static bool finish_shape(GodotPlacer *placer, const Placed *placed, SceneEntry entry) {
    entry.is_one_way = node_flag(placed->node, "one_way_collision", false);
    entry.physics_layers = placed->physics_layers;
    return godot_finish(placer, placed, aspect_of(placed), entry);
}

static void add_segment(Parts *parts, SpritehitVector a, SpritehitVector b,
                        SpritehitMatrix matrix) {
    parts_add_line(parts, (SpritehitVector[]){a, b}, 2, matrix);
}

static void add_segments(Parts *parts, const Variant *points, SpritehitMatrix matrix) {
    for (size_t i = 0; points && i < points->count / 4; i++)
        add_segment(parts, variant_point(points, 2 * i), variant_point(points, 2 * i + 1), matrix);
}

static void add_closed_line(Parts *parts, const Variant *points, SpritehitMatrix matrix) {
    size_t count = points ? points->count / 2 : 0;
    if (count < 2)
        return;
    SpritehitVector *ring = must_allocate_zeros(count + 1, sizeof *ring);
    for (size_t i = 0; i <= count; i++)
        ring[i] = variant_point(points, i % count);
    parts_add_line(parts, ring, count + 1, matrix);
    free(ring);
}

static void add_boundary(Parts *parts, Properties shape, SpritehitMatrix matrix) {
    const Variant *saved = property(shape, "normal");
    SpritehitVector normal = {variant_part(saved, 0, 0), variant_part(saved, 1, -1)};
    SpritehitVector at = sh_times(normal, variant_number(property(shape, "distance"), 0));
    double scale = fmax(hypot(matrix.a, matrix.b), hypot(matrix.c, matrix.d)) * sh_length(normal);
    if (!(scale > 0))
        return;
    SpritehitVector back = sh_times(normal, -BOUNDARY_REACH / scale);
    SpritehitVector left = sh_plus(at, sh_normal(back));
    SpritehitVector right = sh_minus(at, sh_normal(back));
    const double corners[] = {left.x,           left.y,           right.x,         right.y,
                              right.x + back.x, right.y + back.y, left.x + back.x, left.y + back.y};
    parts_add_polygon(parts, corners, 4, matrix);
}

/* Early files hold half of the size, as `extents`. */
static SpritehitVector rectangle_size(Properties shape) {
    const Variant *size = property(shape, "size");
    return size ? variant_vector(size, 20)
                : sh_times(variant_vector(property(shape, "extents"), 10), 2);
}

bool godot_place_shape(GodotPlacer *placer, const Placed *placed) {
    Resource shape = godot_follow(placer, node_get(placed->node, "shape"));
    if (!shape.type)
        return finish_shape(placer, placed, (SceneEntry){0});
    SceneEntry entry = {.is_endless = !strcmp(shape.type, "WorldBoundaryShape2D"),
                        .only_lifts = !strcmp(shape.type, "SeparationRayShape2D")};
    const Variant *end = property(shape.body, "b");
    const SpritehitVector centre = {0.5, 0.5};
    double radius = variant_number(property(shape.body, "radius"), 10);
    double height = variant_number(property(shape.body, "height"), fmax(30, 2 * radius));
    if (!strcmp(shape.type, "RectangleShape2D"))
        parts_add_shape(&placer->parts, SPRITEHIT_RECT, rectangle_size(shape.body), centre,
                        placed->matrix);
    else if (!strcmp(shape.type, "CircleShape2D"))
        parts_add_shape(&placer->parts, SPRITEHIT_CIRCLE, (SpritehitVector){radius, radius}, centre,
                        placed->matrix);
    else if (!strcmp(shape.type, "CapsuleShape2D"))
        parts_add_shape(&placer->parts, SPRITEHIT_CAPSULE,
                        (SpritehitVector){fmin(2 * radius, height), height}, centre,
                        placed->matrix);
    else if (!strcmp(shape.type, "ConvexPolygonShape2D"))
        godot_add_polygon(placer, property(shape.body, "points"), 0, placed->matrix);
    else if (!strcmp(shape.type, "ConcavePolygonShape2D"))
        add_segments(&placer->parts, property(shape.body, "segments"), placed->matrix);
    else if (!strcmp(shape.type, "SegmentShape2D"))
        add_segment(&placer->parts, variant_vector(property(shape.body, "a"), 0),
                    (SpritehitVector){variant_part(end, 0, 0), variant_part(end, 1, 10)},
                    placed->matrix);
    else if (entry.only_lifts)
        add_segment(&placer->parts, (SpritehitVector){0},
                    (SpritehitVector){0, variant_number(property(shape.body, "length"), 20)},
                    placed->matrix);
    else if (entry.is_endless)
        add_boundary(&placer->parts, shape.body, placed->matrix);
    else
        parts_refuse(&placer->parts, "a shape of the type '%.80s' is not read", shape.type);
    return finish_shape(placer, placed, entry);
}

bool godot_place_outline(GodotPlacer *placer, const Placed *placed) {
    const Variant *points = node_get(placed->node, "polygon");
    if (node_flag(placed->node, "build_mode", false))
        add_closed_line(&placer->parts, points, placed->matrix);
    else
        godot_add_polygon(placer, points, 0, placed->matrix);
    return finish_shape(placer, placed, (SceneEntry){0});
}
