#include "core/figure.h"

#include "core/mask.h"

#include <assert.h>

/* A range of more edges than this has its extent in the index. */
enum { UNINDEXED_EDGES = 8 };

SpritehitFigure spritehit_mask_figure(const SpritehitMask *mask) {
    return (SpritehitFigure){
        .kind = SPRITEHIT_MASK, .w = mask->frame_w, .h = mask->frame_h, .mask = mask};
}

SpritehitFigure spritehit_rect_figure(double w, double h) {
    return (SpritehitFigure){.kind = SPRITEHIT_RECT, .w = w, .h = h};
}

SpritehitFigure spritehit_circle_figure(double radius) {
    return (SpritehitFigure){.kind = SPRITEHIT_CIRCLE, .w = 2 * radius, .h = 2 * radius};
}

SpritehitFigure spritehit_ellipse_figure(double w, double h) {
    return (SpritehitFigure){.kind = SPRITEHIT_ELLIPSE, .w = w, .h = h};
}

SpritehitFigure spritehit_capsule_figure(double w, double h) {
    return (SpritehitFigure){.kind = SPRITEHIT_CAPSULE, .w = w, .h = h};
}

SpritehitFigure spritehit_polygon_figure(const SpritehitVector *points, size_t count) {
    ShExtent frame = count ? sh_extent_at(points[0]) : (ShExtent){0};
    SpritehitVector along = {0};
    bool valid = count <= INT32_MAX;
    bool flat = true;
    bool staircase = true;
    for (size_t i = 0; i < count; i++) {
        SpritehitVector edge = sh_minus(points[i + 1 < count ? i + 1 : 0], points[i]);
        along = along.x == 0 && along.y == 0 ? edge : along;
        frame = sh_extent_join(frame, sh_extent_at(points[i]));
        valid = valid && isfinite(points[i].x) && isfinite(points[i].y);
        flat = flat && sh_cross(along, edge) == 0;
        staircase = staircase && sh_is_whole(edge) && (edge.x == 0 || edge.y == 0);
    }
    return (SpritehitFigure){
        .kind = SPRITEHIT_POLYGON,
        .w = valid ? frame.x1 - frame.x0 : NAN,
        .h = frame.y1 - frame.y0,
        .points = points,
        .point_count = count,
        .corner = {frame.x0, frame.y0},
        .reserved_flags = flat * SH_FIGURE_FLAT | staircase * SH_FIGURE_STAIRCASE,
    };
}

SpritehitFigure spritehit_polyline_figure(const SpritehitVector *points, size_t count) {
    /* A level or upright line still needs a frame that can be scaled and inverted. */
    const double least_side = 0x1p-30;
    SpritehitFigure figure = spritehit_polygon_figure(points, count);
    figure.kind = SPRITEHIT_POLYLINE;
    figure.reserved_flags = 0;
    figure.w = count && figure.w == 0 ? least_side : figure.w;
    figure.h = count && figure.h == 0 ? least_side : figure.h;
    return figure;
}

static SpritehitVector corner_radii(const SpritehitFigure *figure) {
    double shorter = sh_least(figure->w, figure->h);
    return figure->kind == SPRITEHIT_CAPSULE ? (SpritehitVector){shorter / 2, shorter / 2}
                                             : (SpritehitVector){figure->w / 2, figure->h / 2};
}

/* Each quarter of a curve is its chords and then a straight side, a power of two in all. */
ShRange sh_figure_edges(const SpritehitFigure *figure, double error) {
    if (sh_has_points(figure)) {
        bool open = figure->kind == SPRITEHIT_POLYLINE && figure->point_count > 1;
        return (ShRange){0, (uint32_t)figure->point_count - open, 1};
    }
    SpritehitVector radii = corner_radii(figure);
    double chords = SH_PI / 2 * sqrt(sh_most(radii.x, radii.y) / error / 8);
    uint32_t quarter = 4;
    while (quarter - 1 < chords && quarter < 1 << 24)
        quarter *= 2;
    return (ShRange){0, 4 * quarter, 1};
}

static SpritehitVector listed_vertex(const SpritehitFigure *figure, uint32_t index) {
    return sh_minus(figure->points[index < figure->point_count ? index : 0], figure->corner);
}

SpritehitVector sh_figure_vertex(const SpritehitFigure *figure, uint32_t edges, uint32_t index) {
    if (sh_has_points(figure))
        return listed_vertex(figure, index);
    assert(edges >= 4);
    uint32_t quarter = index / (edges / 4) % 4;
    uint32_t chords = edges / 4 - 1;
    SpritehitVector radii = corner_radii(figure);
    SpritehitVector out = sh_direction(90.0 * quarter + 90.0 * (index % (edges / 4)) / chords);
    return (SpritehitVector){(quarter % 3 ? radii.x : figure->w - radii.x) + out.x * radii.x,
                             (quarter > 1 ? radii.y : figure->h - radii.y) + out.y * radii.y};
}

ShExtent sh_edges_extent(const SpritehitFigure *figure, uint32_t edges, ShRange range) {
    if (range.node == 1)
        return (ShExtent){0, 0, figure->w, figure->h};
    if (figure->reserved_index && range.count > UNINDEXED_EDGES)
        return ((const ShExtent *)figure->reserved_index)[range.node];
    /* Within a quarter a curve never turns back, so its ends are enough. */
    uint32_t step = sh_has_points(figure) ? 1 : (uint32_t)sh_min(range.count, edges / 4);
    ShExtent extent = sh_extent_at(sh_figure_vertex(figure, edges, range.first));
    for (uint32_t i = step; i <= range.count; i += step)
        extent =
            sh_extent_join(extent, sh_extent_at(sh_figure_vertex(figure, edges, range.first + i)));
    return extent;
}

size_t spritehit_index_size(const SpritehitFigure *figure) {
    size_t count = sh_has_points(figure) ? figure->point_count : 0;
    return count > 2 * (size_t)UNINDEXED_EDGES
               ? (2 * count / UNINDEXED_EDGES + 2) * sizeof(ShExtent)
               : 0;
}

static ShExtent fill_index(const SpritehitFigure *figure, ShRange range, ShExtent *index) {
    if (range.count <= UNINDEXED_EDGES)
        return sh_edges_extent(figure, 0, range);
    return index[range.node] = sh_extent_join(fill_index(figure, sh_range_half(range, 0), index),
                                              fill_index(figure, sh_range_half(range, 1), index));
}

void spritehit_index(SpritehitFigure *figure, void *memory) {
    if (!spritehit_index_size(figure))
        return;
    fill_index(figure, sh_figure_edges(figure, 0), memory);
    figure->reserved_index = memory;
}

/* Whether these edges cross the line that runs left from the point an odd number of times. */
static bool crosses_oddly(const SpritehitFigure *figure, ShRange range, SpritehitVector point) {
    bool wholly_left = false;
    if (figure->reserved_index && range.count > UNINDEXED_EDGES) {
        ShExtent extent = sh_edges_extent(figure, 0, range);
        if (point.y < extent.y0 || point.y > extent.y1 || point.x < extent.x0)
            return false;
        if (!(wholly_left = point.x > extent.x1))
            return crosses_oddly(figure, sh_range_half(range, 0), point) !=
                   crosses_oddly(figure, sh_range_half(range, 1), point);
    }
    SpritehitVector from = listed_vertex(figure, range.first);
    if (wholly_left)
        return (from.y > point.y) != (listed_vertex(figure, range.first + range.count).y > point.y);
    bool odd = false;
    for (uint32_t i = 1; i <= range.count; i++) {
        SpritehitVector to = listed_vertex(figure, range.first + i);
        if ((from.y > point.y) != (to.y > point.y))
            odd ^= from.x + (point.y - from.y) / (to.y - from.y) * (to.x - from.x) < point.x;
        from = to;
    }
    return odd;
}

bool sh_figure_holds(const SpritehitFigure *figure, SpritehitVector point) {
    if (!(point.x >= 0 && point.y >= 0 && point.x < figure->w && point.y < figure->h))
        return false;
    if (figure->kind == SPRITEHIT_RECT)
        return true;
    if (figure->kind == SPRITEHIT_POLYGON)
        return crosses_oddly(figure, sh_figure_edges(figure, 0), point);
    SpritehitVector radii = corner_radii(figure);
    SpritehitVector out = {sh_most(fabs(point.x - figure->w / 2) - (figure->w / 2 - radii.x), 0),
                           sh_most(fabs(point.y - figure->h / 2) - (figure->h / 2 - radii.y), 0) *
                               (radii.x / radii.y)};
    return sh_dot(out, out) < radii.x * radii.x;
}
