#include "support/cells.h"

#include "core/matrix.h"
#include "support/testing.h"

#include <stdlib.h>

/* Applies the placement's keys one by one. */
static SpritehitVector to_world(const Model *model, SpritehitVector at) {
    const SpritehitPlacement *p = &model->placement;
    double u = p->flip_x ? 1 - at.x / model->figure.w : at.x / model->figure.w;
    double v = p->flip_y ? 1 - at.y / model->figure.h : at.y / model->figure.h;
    double x = (u - p->origin.x) * p->size.x * p->scale.x;
    double y = (v - p->origin.y) * p->size.y * p->scale.y;
    double radians = p->rotate * SH_PI / 180;
    return sh_transform(&p->matrix,
                        (SpritehitVector){p->position.x + x * cos(radians) - y * sin(radians),
                                          p->position.y + x * sin(radians) + y * cos(radians)});
}

static void add_cell(Cells *cells, const Model *model, const SpritehitVector *corners, int count) {
    Cell cell = {count, calloc((size_t)count, sizeof *corners)};
    Cell *items = realloc(cells->items, (cells->count + 1) * sizeof cell);
    HOLDS(cell.corners && items);
    for (int i = 0; i < count; i++)
        cell.corners[i] = to_world(model, corners[i]);
    cells->items = items;
    cells->items[cells->count++] = cell;
}

static void add_box(Cells *cells, const Model *model, double x, double y, double w, double h) {
    add_cell(cells, model, (SpritehitVector[]){{x, y}, {x + w, y}, {x + w, y + h}, {x, y + h}}, 4);
}

static void add_curve(Cells *cells, const Model *model) {
    enum { QUARTER = MOST_CORNERS / 4 };
    SpritehitVector half = {model->figure.w / 2, model->figure.h / 2};
    SpritehitVector radii = half;
    if (model->figure.kind == SPRITEHIT_CAPSULE)
        radii.x = radii.y = fmin(half.x, half.y);
    SpritehitVector corners[MOST_CORNERS];
    for (int i = 0; i < MOST_CORNERS; i++) {
        int quarter = i / QUARTER;
        double angle = (quarter + i % QUARTER / (QUARTER - 1.0)) * SH_PI / 2;
        corners[i] = (SpritehitVector){
            half.x + (quarter % 3 ? -1 : 1) * (half.x - radii.x) + radii.x * cos(angle),
            half.y + (quarter > 1 ? -1 : 1) * (half.y - radii.y) + radii.y * sin(angle)};
    }
    add_cell(cells, model, corners, MOST_CORNERS);
}

static SpritehitVector point_of(const Model *model, size_t index) {
    return sh_minus(model->figure.points[index % model->figure.point_count], model->figure.corner);
}

static int by_value(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Between two heights at which no edges end or cross, every second space is a trapezium. */
static void add_band(Cells *cells, const Model *model, double top, double bottom) {
    double crossings[MOST_POINTS][3];
    size_t count = 0;
    const double heights[3] = {(top + bottom) / 2, top, bottom};
    for (size_t i = 0; i < model->figure.point_count; i++) {
        SpritehitVector p = point_of(model, i);
        SpritehitVector q = point_of(model, i + 1);
        if ((p.y > heights[0]) == (q.y > heights[0]))
            continue;
        for (int k = 0; k < 3; k++)
            crossings[count][k] = p.x + (heights[k] - p.y) * (q.x - p.x) / (q.y - p.y);
        count++;
    }
    qsort(crossings, count, sizeof *crossings, by_value);
    for (size_t i = 0; i + 1 < count; i += 2)
        add_cell(cells, model,
                 (SpritehitVector[]){{crossings[i][1], top},
                                     {crossings[i + 1][1], top},
                                     {crossings[i + 1][2], bottom},
                                     {crossings[i][2], bottom}},
                 4);
}

static void add_polygon(Cells *cells, const Model *model) {
    double heights[MOST_POINTS * MOST_POINTS];
    size_t count = 0;
    for (size_t i = 0; i < model->figure.point_count; i++) {
        SpritehitVector p = point_of(model, i);
        SpritehitVector way = sh_minus(point_of(model, i + 1), p);
        heights[count++] = p.y;
        for (size_t j = 0; j < i; j++) {
            SpritehitVector other = sh_minus(point_of(model, j + 1), point_of(model, j));
            double share = sh_cross(sh_minus(point_of(model, j), p), other) / sh_cross(way, other);
            if (share > 0 && share < 1)
                heights[count++] = p.y + share * way.y;
        }
    }
    qsort(heights, count, sizeof *heights, by_value);
    for (size_t i = 1; i < count; i++)
        if (heights[i] - heights[i - 1] > 1e-9)
            add_band(cells, model, heights[i - 1], heights[i]);
}

Cells model_cells(const Model *model) {
    Cells cells = {0};
    SpritehitKind kind = model->figure.kind;
    if (spritehit_is_empty(&model->sprite))
        return cells;
    for (int y = 0; kind == SPRITEHIT_MASK && y < model->drawing.h; y++)
        for (int x = 0; x < model->drawing.w; x++)
            if (drawing_is_solid(&model->drawing, x, y))
                add_box(&cells, model, x, y, 1, 1);
    for (size_t i = 1; kind == SPRITEHIT_POLYLINE && i < model->figure.point_count; i++)
        add_cell(&cells, model, (SpritehitVector[]){point_of(model, i - 1), point_of(model, i)}, 2);
    if (kind == SPRITEHIT_RECT)
        add_box(&cells, model, 0, 0, model->figure.w, model->figure.h);
    else if (kind == SPRITEHIT_POLYGON)
        add_polygon(&cells, model);
    else if (kind != SPRITEHIT_MASK && kind != SPRITEHIT_POLYLINE)
        add_curve(&cells, model);
    return cells;
}

void cells_free(Cells *cells) {
    for (size_t i = 0; i < cells->count; i++)
        free(cells->items[i].corners);
    free(cells->items);
}

static ShExtent shadow(const Cell *cell, SpritehitVector axis) {
    ShExtent span = {INFINITY, 0, -INFINITY, 0};
    for (int i = 0; i < cell->count; i++)
        span = sh_extent_join(span,
                              sh_extent_at((SpritehitVector){sh_cross(axis, cell->corners[i]), 0}));
    return span;
}

/* Over the edges of `a`: the widest space between the two, and the nearest corner of `b`. */
static void survey(const Cell *a, const Cell *b, double *widest, double *nearest) {
    for (int i = 0; i < a->count; i++) {
        SpritehitVector edge = sh_minus(a->corners[(i + 1) % a->count], a->corners[i]);
        double length = sh_length(edge);
        SpritehitVector axis = length > 1e-9 ? sh_times(edge, 1 / length) : (SpritehitVector){1, 0};
        for (int turn = 0; turn < (a->count == 2 ? 2 : 1); turn++) {
            ShExtent own = shadow(a, turn ? sh_normal(axis) : axis);
            ShExtent other = shadow(b, turn ? sh_normal(axis) : axis);
            *widest = sh_most(*widest, sh_most(own.x0 - other.x1, other.x0 - own.x1));
        }
        for (int j = 0; j < b->count; j++) {
            SpritehitVector to = sh_minus(b->corners[j], a->corners[i]);
            *nearest = sh_least(
                *nearest, sh_length(sh_minus(
                              to, sh_times(axis, sh_most(0, sh_least(length, sh_dot(to, axis)))))));
        }
    }
}

double cells_separation(const Cells *a, const Cells *b) {
    double least = INFINITY;
    for (size_t i = 0; i < a->count * b->count; i++) {
        double widest = -INFINITY;
        double nearest = INFINITY;
        survey(&a->items[i / b->count], &b->items[i % b->count], &widest, &nearest);
        survey(&b->items[i % b->count], &a->items[i / b->count], &widest, &nearest);
        least = sh_least(least, widest <= 0 ? widest : nearest);
    }
    return least;
}

double cells_distance_to(const Cells *cells, SpritehitVector point) {
    return fmax(0, cells_separation(cells, &(Cells){&(Cell){1, &point}, 1}));
}
