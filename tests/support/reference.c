#include "support/reference.h"

#include "core/matrix.h"
#include "support/testing.h"

#include <math.h>
#include <stdlib.h>

typedef enum Style { NOISE, BLOBS, RINGS, DOTS, FULL, EMPTY } Style;

typedef struct Oval {
    double x, y, rx, ry;
} Oval;

static bool style_is_solid(Style style, const Oval ovals[3], int x, int y) {
    bool solid = style == FULL || (style == NOISE && one_in(2)) || (style == DOTS && one_in(150));
    for (int i = 0; i < 3 && (style == BLOBS || style == RINGS); i++) {
        double out = hypot((x - ovals[i].x) / ovals[i].rx, (y - ovals[i].y) / ovals[i].ry);
        solid = solid || (out < 1 && (style == BLOBS || out > 0.9));
    }
    return solid;
}

Drawing random_drawing(int w, int h) {
    static const Style STYLES[] = {NOISE, BLOBS, BLOBS, BLOBS, RINGS,
                                   RINGS, DOTS,  DOTS,  FULL,  EMPTY};
    Style style = RANDOM_OF(STYLES);
    Oval ovals[3];
    for (int i = 0; i < 3; i++)
        ovals[i] = (Oval){random_real(0, w), random_real(0, h), random_real(0.5, 1 + w / 2.0),
                          random_real(0.5, 1 + h / 2.0)};
    int threshold = one_in(2) ? 0 : random_int(0, 254);
    Drawing drawing = {w, h, (uint8_t)threshold, malloc((size_t)w * (size_t)h * 4), NULL};
    HOLDS(drawing.rgba);
    uint8_t *pixel = drawing.rgba;
    for (int y = 0; y < h; y++) {
        for (int x = 0; x < w; x++, pixel += 4) {
            pixel[0] = pixel[1] = pixel[2] = (uint8_t)(x * 37 + y);
            pixel[3] = (uint8_t)(style_is_solid(style, ovals, x, y) ? random_int(threshold + 1, 255)
                                                                    : random_int(0, threshold));
        }
    }
    drawing.mask =
        spritehit_mask_from_rgba(drawing.rgba, w, h, (ptrdiff_t)w * 4, drawing.threshold);
    HOLDS(drawing.mask);
    return drawing;
}

Drawing inverted_drawing(const Drawing *drawing) {
    int w = drawing->w;
    Drawing inverted = {w, drawing->h, 0, calloc((size_t)w * (size_t)drawing->h, 4), NULL};
    HOLDS(inverted.rgba);
    for (ptrdiff_t i = 0; i < (ptrdiff_t)w * drawing->h; i++)
        inverted.rgba[4 * i + 3] = !drawing_is_solid(drawing, i % w, i / w);
    inverted.mask = spritehit_mask_from_rgba(inverted.rgba, w, drawing->h, (ptrdiff_t)4 * w, 0);
    return inverted;
}

void drawing_free(Drawing *drawing) {
    free(drawing->rgba);
    spritehit_mask_free(drawing->mask);
}

bool drawing_is_solid(const Drawing *drawing, int64_t x, int64_t y) {
    return x >= 0 && y >= 0 && x < drawing->w && y < drawing->h &&
           drawing->rgba[(y * drawing->w + x) * 4 + 3] > drawing->threshold;
}

/* Halves and quarters are where ties happen. */
static double random_length(double least, double most) {
    double length = random_real(least, most);
    return one_in(3) ? length : one_in(2) ? round(length) : round(length * 4) / 4;
}

static SpritehitFigure random_figure(Model *model, int side) {
    model->drawing = random_drawing(random_int(1, side), random_int(1, side));
    size_t corners = (size_t)random_int(3, one_in(4) ? MOST_POINTS : 7);
    for (size_t i = 0; i < corners; i++)
        model->points[i] = (SpritehitVector){random_length(-side / 2.0, side / 2.0),
                                             random_length(-side / 2.0, side / 2.0)};
    switch (random_int(0, 10)) {
    case 3:
        return spritehit_ellipse_figure(random_length(1, side), random_length(1, side));
    case 4:
        return spritehit_capsule_figure(random_length(1, side), random_length(1, side));
    case 0:
        return spritehit_rect_figure(random_length(1, side), random_length(1, side));
    case 1:
        return spritehit_circle_figure(random_length(1, side / 2.0));
    case 2:
        return spritehit_polygon_figure(model->points, corners);
    default:
        return spritehit_mask_figure(model->drawing.mask);
    }
}

void random_model(Model *model, int side) {
    static const double SCALES[] = {-2, -1, -0.5, 0.3, 1, 1.5, 2};
    model->figure = random_figure(model, side);
    spritehit_index(&model->figure, model->index);
    SpritehitPlacement *p = &model->placement;
    *p = spritehit_default_placement(&model->figure);
    p->position = (SpritehitVector){random_length(-side / 3.0, side / 3.0),
                                    random_length(-side / 3.0, side / 3.0)};
    if (!one_in(3)) {
        p->flip_x = one_in(4);
        p->flip_y = one_in(4);
        if (one_in(4))
            p->size = (SpritehitVector){random_length(0, side), random_length(0, side)};
        if (one_in(2))
            p->origin = (SpritehitVector){random_length(0, 1), random_length(0, 1)};
        if (one_in(3))
            p->scale = (SpritehitVector){RANDOM_OF(SCALES), RANDOM_OF(SCALES)};
        if (one_in(2))
            p->rotate = one_in(2) ? 90 * random_int(-5, 5) : random_real(-400, 400);
        if (one_in(6))
            p->matrix = (SpritehitMatrix){random_real(0.6, 1.4),  random_real(-0.5, 0.5),
                                          random_real(-0.5, 0.5), random_real(0.6, 1.4),
                                          random_real(-5, 5),     random_real(-5, 5)};
    }
    model_place(model);
}

void model_place(Model *model) {
    HOLDS(spritehit_place(&model->figure, &model->placement, &model->sprite) == SPRITEHIT_OK);
}

void model_free(Model *model) {
    drawing_free(&model->drawing);
}

static bool polygon_holds(const SpritehitFigure *figure, double x, double y) {
    bool inside = false;
    for (size_t i = 0; i < figure->point_count; i++) {
        SpritehitVector p = figure->points[i];
        SpritehitVector q = figure->points[(i + 1) % figure->point_count];
        if ((p.y > y) != (q.y > y) && x < p.x + (y - p.y) * (q.x - p.x) / (q.y - p.y))
            inside = !inside;
    }
    return inside;
}

/* Undoes the placement's keys one by one, from the last to the first. */
bool model_covers(const Model *model, int64_t x, int64_t y) {
    const SpritehitPlacement *p = &model->placement;
    const SpritehitFigure *figure = &model->figure;
    SpritehitMatrix m = p->matrix;
    double world_x = (double)x + 0.5 + 0x1p-20 - m.e;
    double world_y = (double)y + 0.5 + 0x1p-24 - m.f;
    double determinant = m.a * m.d - m.b * m.c;
    double turned_x = (m.d * world_x - m.c * world_y) / determinant - p->position.x;
    double turned_y = (m.a * world_y - m.b * world_x) / determinant - p->position.y;
    double radians = p->rotate * acos(-1) / 180;
    double across = (turned_x * cos(radians) + turned_y * sin(radians)) / p->scale.x;
    double down = (turned_y * cos(radians) - turned_x * sin(radians)) / p->scale.y;
    double u = (across / p->size.x + p->origin.x) * figure->w;
    double v = (down / p->size.y + p->origin.y) * figure->h;
    u = p->flip_x ? figure->w - u : u;
    v = p->flip_y ? figure->h - v : v;
    if (!(u >= 0 && v >= 0 && u < figure->w && v < figure->h))
        return false;
    if (figure->kind == SPRITEHIT_CIRCLE)
        return hypot(u - figure->w / 2, v - figure->w / 2) < figure->w / 2;
    if (figure->kind == SPRITEHIT_ELLIPSE)
        return hypot(2 * u / figure->w - 1, 2 * v / figure->h - 1) < 1;
    double radius = fmin(figure->w, figure->h) / 2;
    if (figure->kind == SPRITEHIT_CAPSULE)
        return hypot(u - fmax(radius, fmin(u, figure->w - radius)),
                     v - fmax(radius, fmin(v, figure->h - radius))) < radius;
    if (figure->kind == SPRITEHIT_POLYGON)
        return polygon_holds(figure, u + figure->corner.x, v + figure->corner.y);
    return figure->kind == SPRITEHIT_RECT || drawing_is_solid(&model->drawing, (int)u, (int)v);
}

Pixels model_pixels(const Model *model) {
    /* It looks past the box, so that a box that is too small shows. */
    const int64_t margin = 3;
    SpritehitRect box = model->sprite.box;
    SpritehitVector at = sh_transform(&model->placement.matrix, model->placement.position);
    if (!box.w)
        box = (SpritehitRect){(int64_t)at.x, (int64_t)at.y, 0, 0};
    Pixels pixels = {
        calloc((size_t)((box.w + 2 * margin) * (box.h + 2 * margin)), sizeof *pixels.items), 0};
    HOLDS(pixels.items);
    for (int64_t y = box.y - margin; y < box.y + box.h + margin; y++)
        for (int64_t x = box.x - margin; x < box.x + box.w + margin; x++)
            if (model_covers(model, x, y))
                pixels.items[pixels.count++] = (SpritehitPixel){x, y};
    return pixels;
}

bool pixels_hit(Pixels pixels, SpritehitPixel move, const Model *model) {
    for (size_t i = 0; i < pixels.count; i++)
        if (model_covers(model, pixels.items[i].x + move.x, pixels.items[i].y + move.y))
            return true;
    return false;
}

SpritehitResult checked(const SpritehitSprite *a, const SpritehitSprite *b, SpritehitQuery query) {
    SpritehitResult result;
    HOLDS(spritehit_check(a, b, &query, &result) == SPRITEHIT_OK);
    return result;
}

SpritehitSprite placed(SpritehitFigure figure, double x, double y, double degrees) {
    Model model = {.figure = figure, .placement = spritehit_default_placement(&figure)};
    model.placement.position = (SpritehitVector){x, y};
    model.placement.rotate = degrees;
    model_place(&model);
    return model.sprite;
}
