/* The nodes that are collision shapes. */
#include "base/path.h"
#include "level/godot/placer.h"

#include <string.h>

void godot_add_polygon(GodotPlacer *placer, const Variant *points, double left_out,
                       SpritehitMatrix matrix) {
    size_t count = points && points->numbers ? points->count / 2 : 0;
    if (count)
        parts_add_polygon(&placer->parts, points->numbers,
                          count - (size_t)fmin(fmax(left_out, 0), (double)count), matrix);
}

/* A shape acts only as the direct child of a body or an area. */
static bool finish(GodotPlacer *placer, const Placed *placed) {
    Aspect aspect = node_flag(placed->node, "disabled", false) ? ASPECT_DISABLED
                    : !strcmp(placed->parent_type, "Area2D")   ? ASPECT_AREA
                    : path_ends_in(placed->parent_type, "Body2D PhysicalBone2D") || placed->refusal
                        ? ASPECT_SHAPE
                        : ASPECT_DISABLED;
    return godot_finish(placer, placed, aspect, (SceneEntry){0});
}

bool godot_place_shape(GodotPlacer *placer, const Placed *placed) {
    Resource shape = godot_follow(placer, node_get(placed->node, "shape"));
    if (!shape.type)
        return finish(placer, placed);
    const SpritehitVector centre = {0.5, 0.5};
    double radius = variant_number(property(shape.body, "radius"), 10);
    double height = variant_number(property(shape.body, "height"), fmax(30, 2 * radius));
    if (!strcmp(shape.type, "RectangleShape2D"))
        parts_add_shape(&placer->parts, SPRITEHIT_RECT,
                        variant_vector(property(shape.body, "size"), 20), centre, placed->matrix);
    else if (!strcmp(shape.type, "CircleShape2D"))
        parts_add_shape(&placer->parts, SPRITEHIT_CIRCLE, (SpritehitVector){radius, radius}, centre,
                        placed->matrix);
    else if (!strcmp(shape.type, "CapsuleShape2D"))
        parts_add_shape(&placer->parts, SPRITEHIT_CAPSULE,
                        (SpritehitVector){fmin(2 * radius, height), height}, centre,
                        placed->matrix);
    else if (!strcmp(shape.type, "ConvexPolygonShape2D"))
        godot_add_polygon(placer, property(shape.body, "points"), 0, placed->matrix);
    else
        parts_refuse(&placer->parts, "a shape of the type '%.80s' is not read", shape.type);
    return finish(placer, placed);
}

bool godot_place_outline(GodotPlacer *placer, const Placed *placed) {
    if (node_flag(placed->node, "build_mode", false))
        parts_refuse(&placer->parts,
                     "a CollisionPolygon2D with build_mode = 1 (segments) is not read");
    godot_add_polygon(placer, node_get(placed->node, "polygon"), 0, placed->matrix);
    return finish(placer, placed);
}
