#include "read/shapes.h"

const ShapeRow SHAPES[SHAPE_COUNT] = {
    {"rect", 2, 0, "WxH"},    {"circle", 1, 0, "R"},    {"polygon", 0, 3, "X:Y/X:Y/X:Y"},
    {"ellipse", 2, 0, "WxH"}, {"capsule", 2, 0, "WxH"}, {"polyline", 0, 2, "X:Y/X:Y"},
};

bool spec_set_sized_shape(SpriteSpec *spec, Arena *arena, SpritehitKind kind, SpritehitVector size,
                          Error *error) {
    SpritehitFigure figure = kind == SPRITEHIT_CIRCLE    ? spritehit_circle_figure(size.x)
                             : kind == SPRITEHIT_ELLIPSE ? spritehit_ellipse_figure(size.x, size.y)
                             : kind == SPRITEHIT_CAPSULE ? spritehit_capsule_figure(size.x, size.y)
                                                         : spritehit_rect_figure(size.x, size.y);
    spec->shape = arena_copy(arena, &figure, sizeof figure);
    return (figure.w >= 0 && figure.h >= 0) ||
           FAIL(error, "a %s cannot be negative", kind == SPRITEHIT_CIRCLE ? "radius" : "size");
}

void spec_set_points(SpriteSpec *spec, Arena *arena, SpritehitKind kind,
                     const SpritehitVector *points, size_t count) {
    SpritehitFigure figure = kind == SPRITEHIT_POLYGON ? spritehit_polygon_figure(points, count)
                                                       : spritehit_polyline_figure(points, count);
    spritehit_index(&figure, arena_allocate(arena, spritehit_index_size(&figure)));
    spec->shape = arena_copy(arena, &figure, sizeof figure);
}
