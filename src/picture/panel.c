#include "picture/panel.h"

#include "core/inner.h"

#include "base/memory.h"
#include "image/private.h"

#include <string.h>

enum { MOST_ZOOM = 24, DARK_SQUARE = 0x3a3f47, LIGHT_SQUARE = 0x474d56 };

/* Sprites are a little dimmed, so that marks stand out by brightness alone. */
enum { MOST_ALPHA = 205, LEAST_ALPHA = 90 };

/* Under this many pixels a side, as in a terminal, lines would hide what they point at. */
enum { ROOMY = 128 };

static int64_t cells_for(int64_t pixels, int64_t shrink) {
    return (pixels + shrink - 1) / shrink;
}

static bool is_roomy(const Panel *panel) {
    return sh_max(panel->canvas.w, panel->canvas.h) >= ROOMY;
}

SpritehitRect sprite_area(const SpritehitSprite *sprite) {
    return area_round(sh_world_extent(sprite));
}

bool panel_would_show(const Panel *panel, ShExtent box) {
    double zoom = (double)panel->zoom / (double)panel->shrink;
    box = sh_extent_subtract(
        box, sh_extent_at((SpritehitVector){(double)panel->world.x, (double)panel->world.y}));
    return round(box.x0 * zoom) < round(box.x1 * zoom) &&
           round(box.y0 * zoom) < round(box.y1 * zoom);
}

SpritehitRect area_round(ShExtent box) {
    int64_t x = (int64_t)floor(box.x0);
    int64_t y = (int64_t)floor(box.y0);
    return sh_rect_between(x, y, sh_max((int64_t)ceil(box.x1), x + 1),
                           sh_max((int64_t)ceil(box.y1), y + 1));
}

void panel_start_layer(Panel *panel) {
    sh_bitmap_free(&panel->drawn);
    if (!sh_bitmap_init(&panel->drawn, panel->canvas.w, panel->canvas.h))
        out_of_memory();
}

void panel_free(Panel *panel) {
    canvas_free(&panel->canvas);
    sh_bitmap_free(&panel->drawn);
}

Panel panel_new(SpritehitRect world, int w, int h) {
    world.w = sh_max(world.w, 1);
    world.h = sh_max(world.h, 1);
    world = sh_rect_grow(world, 1 + sh_max(world.w, world.h) / 40);
    Panel panel = {.world = world, .shrink = sh_max(cells_for(world.w, w), cells_for(world.h, h))};
    int64_t across = cells_for(world.w, panel.shrink);
    int64_t down = cells_for(world.h, panel.shrink);
    panel.zoom = panel.shrink > 1 ? 1 : sh_min(MOST_ZOOM, sh_min(w / across, h / down));
    /* Two far sprites in one row would otherwise make a picture one pixel high. */
    int64_t least = sh_min(w, h) / 8 / panel.zoom;
    panel.world.x -= sh_max(least - across, 0) / 2 * panel.shrink;
    panel.world.y -= sh_max(least - down, 0) / 2 * panel.shrink;
    across = sh_max(across, least);
    down = sh_max(down, least);
    panel.world.w = across * panel.shrink;
    panel.world.h = down * panel.shrink;
    panel.canvas = canvas_new((int)(across * panel.zoom), (int)(down * panel.zoom), DARK_SQUARE);
    int64_t square = is_roomy(&panel) ? cells_for(8, panel.zoom) * panel.zoom : 4;
    for (int64_t y = 0; y < panel.canvas.h; y += square)
        for (int64_t x = y / square % 2 * square; x < panel.canvas.w; x += 2 * square)
            canvas_fill(&panel.canvas, (SpritehitRect){x, y, square, square}, LIGHT_SQUARE, 255,
                        INK_GROUND);
    panel_start_layer(&panel);
    return panel;
}

Panel panel_new_overlay(const Panel *under, int64_t most_pixels) {
    Panel panel = {.world = under->world, under->shrink, under->zoom, .is_overlay = true};
    int64_t across = under->world.w / under->shrink;
    int64_t down = under->world.h / under->shrink;
    while (panel.zoom > 1 && across * down * panel.zoom * panel.zoom > most_pixels)
        panel.zoom--;
    panel.canvas = canvas_new((int)(across * panel.zoom), (int)(down * panel.zoom), 0x000000);
    panel_start_layer(&panel);
    return panel;
}

/* The cells that hold some pixel of the area. */
static SpritehitRect cells_of(const Panel *panel, SpritehitRect area) {
    area = sh_rect_meet(area, panel->world);
    int64_t x = area.x - panel->world.x;
    int64_t y = area.y - panel->world.y;
    return !area.w ? area
                   : sh_rect_between(x / panel->shrink, y / panel->shrink,
                                     cells_for(x + area.w, panel->shrink),
                                     cells_for(y + area.h, panel->shrink));
}

static SpritehitRect on_canvas(const Panel *panel, SpritehitRect cells) {
    int64_t zoom = panel->zoom;
    return (SpritehitRect){cells.x * zoom, cells.y * zoom, cells.w * zoom, cells.h * zoom};
}

bool panel_can_afford(Panel *panel, SpritehitRect area) {
    enum { MOST_PASSES = 4 };
    panel->effort += sh_rect_area(on_canvas(panel, cells_of(panel, area)));
    return panel->effort <= (int64_t)MOST_PASSES * panel->canvas.w * panel->canvas.h;
}

bool panel_is_marked_at(const Panel *panel, SpritehitPixel pixel) {
    SpritehitRect square =
        on_canvas(panel, cells_of(panel, (SpritehitRect){pixel.x, pixel.y, 1, 1}));
    return square.w && canvas_ink(&panel->canvas, square.x, square.y) == INK_MARKED;
}

/* The pixel that stands for a cell: of those in the area, the nearest to its middle. */
static SpritehitPixel sample_of(const Panel *panel, SpritehitRect area, int64_t x, int64_t y) {
    x = panel->world.x + x * panel->shrink + panel->shrink / 2;
    y = panel->world.y + y * panel->shrink + panel->shrink / 2;
    return (SpritehitPixel){sh_max(area.x, sh_min(x, area.x + area.w - 1)),
                            sh_max(area.y, sh_min(y, area.y + area.h - 1))};
}

static const uint8_t *texel_under(const SpritehitSprite *sprite, const FramePixels *pixels,
                                  SpritehitPixel pixel) {
    SpritehitVector point = sh_frame_point(sprite, pixel.x, pixel.y);
    SpritehitPixel source;
    if (!pixels || !pixels->rgba ||
        !sh_cut_source(&pixels->cut, (int64_t)point.x, (int64_t)point.y, &source) || source.x < 0 ||
        source.y < 0 || source.x >= pixels->sheet_w || source.y >= pixels->sheet_h)
        return NULL;
    return pixels->rgba + (source.y * pixels->sheet_w + source.x) * 4;
}

/* These three take a sprite that is placed in the canvas's own pixels. */
static void put_texel(Panel *panel, const SpritehitSprite *sprite, const FramePixels *pixels,
                      SpritehitPixel at, Colour plain) {
    const uint8_t *texel = sprite->figure.mask ? texel_under(sprite, pixels, at) : NULL;
    /* A faint pixel collides like any other, so it has to show. */
    int alpha = panel->is_overlay ? 255 : LEAST_ALPHA;
    if (texel && !panel->is_veil)
        alpha += texel[3] * (MOST_ALPHA - LEAST_ALPHA) / 255;
    canvas_put(&panel->canvas, at.x, at.y, texel ? colour_of(texel) : plain, alpha, INK_SPRITE);
}

/* Only the pixels that are still free are sampled, so a pile costs no more than its top. */
static void draw_solid(Panel *panel, const SpritehitSprite *sprite, const FramePixels *pixels,
                       Colour plain) {
    SpritehitRect area = sh_rect_meet(spritehit_bounds(sprite),
                                      (SpritehitRect){0, 0, panel->canvas.w, panel->canvas.h});
    area = sh_rect_between(area.x & -64, area.y, area.x + area.w, area.y + area.h);
    ShColumn column;
    for (column.area.w = 0; sh_column_next(&column, area);) {
        uint64_t *drawn = sh_bitmap_row(&panel->drawn, column.area.y) + column.area.x / 64;
        for (int64_t row = 0; row < column.area.h; row++)
            column.words[row] &= ~drawn[row * panel->drawn.pitch];
        sh_column_keep_covered(&column, sprite);
        for (int64_t row = 0; row < column.area.h; row++) {
            drawn[row * panel->drawn.pitch] |= column.words[row];
            for (uint64_t word = column.words[row]; word; word &= word - 1)
                put_texel(panel, sprite, pixels,
                          (SpritehitPixel){column.area.x + sh_first_bit(word), column.area.y + row},
                          plain);
        }
    }
}

static void draw_line(Panel *panel, const SpritehitSprite *sprite, Colour colour) {
    const SpritehitFigure *figure = &sprite->figure;
    SpritehitMatrix matrix = sh_world_matrix(sprite);
    for (size_t i = 1; i < figure->point_count; i++)
        canvas_line(&panel->canvas,
                    sh_transform(&matrix, sh_minus(figure->points[i - 1], figure->corner)),
                    sh_transform(&matrix, sh_minus(figure->points[i], figure->corner)), colour);
}

/* Puts its whole box in the place of private art. False if the box cannot be placed. */
static bool veil(SpritehitSprite *part) {
    if (!mask_is_private(part->figure.mask))
        return true;
    SpritehitFigure box = spritehit_rect_figure(part->figure.w, part->figure.h);
    SpritehitPlacement placement = spritehit_default_placement(&box);
    placement.matrix = sh_world_matrix(part);
    return !spritehit_place(&box, &placement, part);
}

bool shown_covers(const SpritehitSprite *sprite, int64_t x, int64_t y) {
    if (spritehit_covers(sprite, x, y))
        return true;
    SpritehitSprite part;
    for (size_t i = 0; any_mask_is_private() && sh_part_of(sprite, i, &part); i++)
        if (sh_rect_meet(part.box, (SpritehitRect){x, y, 1, 1}).w && veil(&part) &&
            spritehit_covers(&part, x, y))
            return true;
    return false;
}

void panel_draw_sprite(Panel *panel, const SpritehitSprite *sprite, const FramePixels *pixels,
                       Colour plain) {
    SpritehitSprite part;
    for (size_t i = 0; sh_part_of(sprite, i, &part); i++) {
        if (!veil(&part))
            continue;
        part = sh_zoomed(&part, (SpritehitPixel){panel->world.x, panel->world.y},
                         (double)panel->zoom / (double)panel->shrink);
        if (part.figure.kind == SPRITEHIT_POLYLINE)
            draw_line(panel, &part, plain);
        else
            draw_solid(panel, &part, i ? NULL : pixels, plain);
    }
}

void panel_paint(Panel *panel, SpritehitRect area, PixelTest *test, const void *context,
                 Colour colour, Ink ink) {
    SpritehitRect cells = cells_of(panel, area);
    for (int64_t y = cells.y; y < cells.y + cells.h; y++) {
        for (int64_t x = cells.x; x < cells.x + cells.w; x++) {
            SpritehitPixel pixel = sample_of(panel, area, x, y);
            if (!test(context, pixel.x, pixel.y))
                continue;
            SpritehitRect square = on_canvas(panel, (SpritehitRect){x, y, 1, 1});
            /* A dark edge sets a mark apart from a sprite of the same colour. */
            if (ink == INK_MARKED && is_roomy(panel))
                canvas_outline(&panel->canvas, sh_rect_grow(square, 1), 0x000000, 0);
            canvas_fill(&panel->canvas, square, colour, 255, ink);
        }
    }
}

void panel_tint(Panel *panel, PixelTest *test, const void *context, Colour colour, int alpha) {
    SpritehitRect cells = cells_of(panel, panel->world);
    for (int64_t y = 0; y < cells.h; y++) {
        for (int64_t x = 0; x < cells.w; x++) {
            SpritehitPixel pixel = sample_of(panel, panel->world, x, y);
            SpritehitRect square = on_canvas(panel, (SpritehitRect){x, y, 1, 1});
            bool is_taken = panel->is_overlay && canvas_ink(&panel->canvas, square.x, square.y);
            if (!is_taken && test(context, pixel.x, pixel.y))
                canvas_fill(&panel->canvas, square, colour, panel->is_overlay ? 255 : alpha,
                            INK_GROUND);
        }
    }
}

static bool is_covered(const void *sprite, int64_t x, int64_t y) {
    return shown_covers(sprite, x, y);
}

void panel_paint_sprite(Panel *panel, const SpritehitSprite *sprite, Colour colour, Ink ink) {
    panel_paint(panel, spritehit_bounds(sprite), is_covered, sprite, colour, ink);
}

void panel_trace(Panel *panel, const SpritehitVector *points, size_t count, Colour colour) {
    double zoom = (double)panel->zoom / (double)panel->shrink;
    SpritehitVector corner = {(double)panel->world.x, (double)panel->world.y};
    for (size_t i = 0; i < count; i++)
        canvas_line(&panel->canvas, sh_times(sh_minus(points[i], corner), zoom),
                    sh_times(sh_minus(points[(i + 1) % count], corner), zoom), colour);
}

void panel_outline(Panel *panel, SpritehitRect area, Colour colour, int dash) {
    SpritehitRect rect = on_canvas(panel, cells_of(panel, area));
    if (rect.w)
        canvas_outline(&panel->canvas, sh_rect_grow(rect, 1), colour, dash);
}

void panel_point_out(Panel *panel, SpritehitRect area, Colour colour, bool always) {
    SpritehitRect rect = on_canvas(panel, cells_of(panel, area));
    double least = is_roomy(panel) ? 14 : 3;
    double half_span = hypot((double)rect.w, (double)rect.h) / 2;
    if (!rect.w || (half_span > least / 2 && !always))
        return;
    if (half_span > 4 * least) {
        canvas_outline(&panel->canvas, sh_rect_grow(rect, 2), colour, 0);
        canvas_outline(&panel->canvas, sh_rect_grow(rect, 3), colour, 0);
        return;
    }
    SpritehitVector centre = {(double)rect.x + (double)rect.w / 2,
                              (double)rect.y + (double)rect.h / 2};
    double radius = fmax(least, half_span + least / 3);
    if (is_roomy(panel))
        canvas_ring(&panel->canvas, centre, radius, 5, 0x000000);
    canvas_ring(&panel->canvas, centre, radius, is_roomy(panel) ? 2.5 : 1, colour);
}

void panel_mark_area(Panel *panel, SpritehitRect area) {
    enum { ALPHA = 90 };
    if (panel_can_afford(panel, area))
        canvas_fill(&panel->canvas, on_canvas(panel, cells_of(panel, area)), MARK_COLOUR, ALPHA,
                    INK_GROUND);
    panel_point_out(panel, area, MARK_COLOUR, true);
}
