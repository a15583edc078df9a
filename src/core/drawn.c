#include "core/drawn.h"

#include "core/draw.h"

#include <stdlib.h>

enum { MASK_SIDE = 4096 };

static bool draw_part(ShDrawing *drawing, const ShSprite *sprite, SpritehitRect area,
                      SpritehitSprite *part) {
    ShBitmap bitmap;
    if (!sh_draw(sprite, area, &bitmap))
        return false;
    SpritehitMask *mask = sh_mask_from_bitmap(&bitmap, (SpritehitPixel){0}, bitmap.w, bitmap.h);
    sh_bitmap_free(&bitmap);
    if (!mask)
        return false;
    drawing->masks[drawing->mask_count++] = mask;
    *part = sh_mask_sprite(mask, (SpritehitPixel){area.x, area.y});
    return true;
}

static SpritehitStatus draw_window(ShDrawing *drawing, const ShSprite *sprite,
                                   SpritehitRect window) {
    if (sh_rect_area(window) > SPRITEHIT_MAX_SCANNED)
        return SPRITEHIT_REGION_TOO_LARGE;
    int64_t across = (window.w + MASK_SIDE - 1) / MASK_SIDE;
    size_t count = (size_t)(across * ((window.h + MASK_SIDE - 1) / MASK_SIDE));
    SpritehitSprite *parts = malloc((count + 1) * sizeof *parts);
    drawing->masks = malloc((count + 1) * sizeof *drawing->masks);
    bool ok = parts && drawing->masks;
    for (int64_t i = 0; ok && i < (int64_t)count; i++) {
        SpritehitRect area = {window.x + i % across * MASK_SIDE, window.y + i / across * MASK_SIDE,
                              MASK_SIDE, MASK_SIDE};
        ok = draw_part(drawing, sprite, sh_rect_meet(area, window), &parts[i]);
    }
    ok = ok && (drawing->group = spritehit_group_new(parts, count, &drawing->sprite));
    free(parts);
    return ok ? SPRITEHIT_OK : SPRITEHIT_NO_MEMORY;
}

SpritehitRect sh_within_reach(SpritehitRect own, SpritehitRect other, ShExtent reach) {
    const double far = 0x1p56;
    if (!other.w)
        return other;
    return sh_rect_meet(
        own, sh_rect_between(other.x + (int64_t)sh_most(floor(reach.x0), -far),
                             other.y + (int64_t)sh_most(floor(reach.y0), -far),
                             other.x + other.w + (int64_t)sh_least(ceil(reach.x1), far),
                             other.y + other.h + (int64_t)sh_least(ceil(reach.y1), far)));
}

SpritehitStatus sh_view_open(ShView *view, const ShSprite *a, const ShSprite *b,
                             SpritehitMethod method, ShExtent reach, bool all_of_a) {
    const ShSprite *sprites[2] = {a, b};
    SpritehitStatus status = SPRITEHIT_OK;
    view->whole = true;
    for (int i = 0; i < 2; i++) {
        ShDrawing *drawing = &view->drawings[i];
        drawing->group = NULL;
        drawing->masks = NULL;
        drawing->mask_count = 0;
        if (status || method != SPRITEHIT_BY_PIXEL || sh_traits(sprites[i]) & SH_SNAPS)
            continue;
        SpritehitRect window =
            i ? sh_within_reach(b->solid, a->solid, reach)
            : all_of_a
                ? a->solid
                : sh_within_reach(a->solid, b->solid, sh_extent_subtract((ShExtent){0}, reach));
        view->whole = view->whole && sh_rect_area(window) == sh_rect_area(sprites[i]->solid);
        status = draw_window(drawing, sprites[i], window);
        sprites[i] = sh_sprite(&drawing->sprite);
    }
    view->both_solid = !status && sh_pair_init(&view->pair, sprites[0], sprites[1], method);
    return status;
}

void sh_view_close(ShView *view) {
    for (ShDrawing *drawing = view->drawings; drawing < view->drawings + 2; drawing++) {
        for (size_t i = 0; i < drawing->mask_count; i++)
            spritehit_mask_free(drawing->masks[i]);
        free(drawing->masks);
        spritehit_group_free(drawing->group);
    }
}

/* It looks ever further, so that only the neighbourhood of the answer is drawn. */
SpritehitStatus sh_pixels_gap(const ShSprite *a, const ShSprite *b, double limit, bool any,
                              double *gap) {
    ShExtent offsets = sh_extent_subtract(sh_extent_of(b->solid), sh_extent_of(a->solid));
    SpritehitVector apart = {sh_most(0, sh_most(offsets.x0, -offsets.x1)),
                             sh_most(0, sh_most(offsets.y0, -offsets.y1))};
    SpritehitStatus status = SPRITEHIT_OK;
    *gap = INFINITY;
    bool done = !a->solid.w || !b->solid.w || sh_length(apart) >= limit;
    for (int64_t further = 64; !done && !status; further *= 4) {
        double radius = sh_least(sh_length(apart) + (double)further, limit);
        double across = sqrt((radius - apart.y) * (radius + apart.y)) + 1;
        double down = sqrt((radius - apart.x) * (radius + apart.x)) + 1;
        ShView view;
        status = sh_view_open(&view, a, b, SPRITEHIT_BY_PIXEL,
                              (ShExtent){-across, -down, across, down}, false);
        radius = view.whole ? limit : radius;
        double found = view.both_solid ? sh_pair_gap(&view.pair, radius, any) : radius;
        *gap = found < radius ? found : INFINITY;
        done = found < radius || radius == limit;
        sh_view_close(&view);
    }
    return status;
}
