#include "picture/panel.h"

#include "base/memory.h"

enum { MOST_ZOOM = 24, DARK_SQUARE = 0x3a3f47, LIGHT_SQUARE = 0x474d56 };

/* Sprites are a little dimmed, so that marks stand out by brightness alone. */
enum { MOST_ALPHA = 205 };

/* Under this many pixels a side, as in a terminal, lines would hide what they point at. */
enum { ROOMY = 128 };

static int64_t cells_for(int64_t pixels, int64_t shrink) {
    return (pixels + shrink - 1) / shrink;
}

static bool is_roomy(const Panel *panel) {
    return sh_max(panel->canvas.w, panel->canvas.h) >= ROOMY;
}

static void start_layer(Painter *painter, bool is_veil) {
    Panel *panel = (Panel *)painter;
    panel->is_veil = is_veil;
    sh_bitmap_free(&panel->drawn);
    if (!sh_bitmap_init(&panel->drawn, panel->canvas.w, panel->canvas.h))
        out_of_memory();
}

void panel_free(Panel *panel) {
    canvas_free(&panel->canvas);
    sh_bitmap_free(&panel->drawn);
}

/* The cells that hold some pixel of the area. */
static SpritehitRect cells_of(const Panel *panel, SpritehitRect area) {
    area = sh_rect_meet(area, panel->painter.world);
    int64_t x = area.x - panel->painter.world.x;
    int64_t y = area.y - panel->painter.world.y;
    return !area.w ? area
                   : sh_rect_between(x / panel->painter.shrink, y / panel->painter.shrink,
                                     cells_for(x + area.w, panel->painter.shrink),
                                     cells_for(y + area.h, panel->painter.shrink));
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
    x = panel->painter.world.x + x * panel->painter.shrink + panel->painter.shrink / 2;
    y = panel->painter.world.y + y * panel->painter.shrink + panel->painter.shrink / 2;
    return (SpritehitPixel){sh_max(area.x, sh_min(x, area.x + area.w - 1)),
                            sh_max(area.y, sh_min(y, area.y + area.h - 1))};
}

/* These three take a sprite that is placed in the canvas's own pixels. */
static void put_texel(Panel *panel, const SpritehitSprite *sprite, const Look *look,
                      SpritehitPixel at) {
    SpritehitVector point = sh_frame_point(sprite, at.x, at.y);
    const uint8_t *texel =
        sprite->figure.mask ? frame_texel(&look->pixels, (int64_t)point.x, (int64_t)point.y) : NULL;
    int alpha = LEAST_ALPHA;
    if (texel && !panel->is_veil)
        alpha += texel[3] * (MOST_ALPHA - LEAST_ALPHA) / 255;
    canvas_put(&panel->canvas, at.x, at.y, texel ? colour_of(texel) : look->plain, alpha,
               INK_SPRITE);
}

/* Only the pixels that are still free are sampled, so a pile costs no more than its top. */
static void draw_solid(Panel *panel, const SpritehitSprite *sprite, const Look *look) {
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
                put_texel(
                    panel, sprite, look,
                    (SpritehitPixel){column.area.x + sh_first_bit(word), column.area.y + row});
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

static double scale_of(const Panel *panel) {
    return (double)panel->zoom / (double)panel->painter.shrink;
}

static SpritehitVector point_on_canvas(const Panel *panel, SpritehitVector point) {
    SpritehitRect world = panel->painter.world;
    return sh_times(sh_minus(point, (SpritehitVector){(double)world.x, (double)world.y}),
                    scale_of(panel));
}

/* In the picture of a large level, most cells are too small to take a pixel. */
static bool would_show(const Panel *panel, const Look *look, SpritehitVector offset) {
    ShExtent box = sh_extent_add(sh_world_extent(&look->sprite), sh_extent_at(offset));
    SpritehitVector from = point_on_canvas(panel, (SpritehitVector){box.x0, box.y0});
    SpritehitVector to = point_on_canvas(panel, (SpritehitVector){box.x1, box.y1});
    return !look->sprite.figure.mask ||
           (round(from.x) < round(to.x) && round(from.y) < round(to.y));
}

static void stamp(Painter *painter, Look *look, SpritehitVector offset) {
    Panel *panel = (Panel *)painter;
    SpritehitSprite part;
    if (painter->shrink > 1 && !would_show(panel, look, offset))
        return;
    for (size_t i = 0; look_part(look, &i, &part) && !spritehit_move(&part, offset);) {
        part =
            sh_zoomed(&part, (SpritehitPixel){painter->world.x, painter->world.y}, scale_of(panel));
        if (part.figure.kind == SPRITEHIT_POLYLINE)
            draw_line(panel, &part, look->plain);
        else
            draw_solid(panel, &part, look);
    }
}

static void mark(Painter *painter, SpritehitRect area, PixelTest *test, const void *context,
                 Colour colour) {
    Panel *panel = (Panel *)painter;
    SpritehitRect cells = cells_of(panel, area);
    for (int64_t y = cells.y; y < cells.y + cells.h; y++) {
        for (int64_t x = cells.x; x < cells.x + cells.w; x++) {
            SpritehitPixel pixel = sample_of(panel, area, x, y);
            if (!test(context, pixel.x, pixel.y))
                continue;
            SpritehitRect square = on_canvas(panel, (SpritehitRect){x, y, 1, 1});
            /* A dark edge sets a mark apart from a sprite of the same colour. */
            if (is_roomy(panel))
                canvas_outline(&panel->canvas, sh_rect_grow(square, 1), 0x000000, 0);
            canvas_fill(&panel->canvas, square, colour, 255, INK_MARKED);
        }
    }
}

static bool lies_in(const ShArea *area, int64_t x, int64_t y) {
    return sh_area_find(area, x, y, &(uint32_t){0});
}

static void tint(Painter *painter, const ShArea *area, Colour colour, int alpha, bool has_an_edge) {
    Panel *panel = (Panel *)painter;
    SpritehitRect bounds = sh_area_bounds(area);
    if (!panel_can_afford(panel, bounds))
        return;
    SpritehitRect cells = cells_of(panel, bounds);
    int64_t step = painter->shrink;
    for (int64_t y = cells.y; y < cells.y + cells.h; y++) {
        for (int64_t x = cells.x; x < cells.x + cells.w; x++) {
            SpritehitPixel at = sample_of(panel, bounds, x, y);
            if (!lies_in(area, at.x, at.y))
                continue;
            bool is_edge = has_an_edge &&
                           !(lies_in(area, at.x - step, at.y) && lies_in(area, at.x + step, at.y) &&
                             lies_in(area, at.x, at.y - step) && lies_in(area, at.x, at.y + step));
            canvas_fill(&panel->canvas, on_canvas(panel, (SpritehitRect){x, y, 1, 1}), colour,
                        is_edge ? 255 : alpha, INK_GROUND);
        }
    }
}

static void trace(Painter *painter, const SpritehitVector *points, size_t count, bool is_closed) {
    Panel *panel = (Panel *)painter;
    for (size_t i = 0; i + !is_closed < count; i++)
        canvas_line(&panel->canvas, point_on_canvas(panel, points[i]),
                    point_on_canvas(panel, points[(i + 1) % count]), MARK_COLOUR);
}

static void outline(Painter *painter, SpritehitRect area, Colour colour, bool is_dashed) {
    enum { DASH = 4 };
    Panel *panel = (Panel *)painter;
    SpritehitRect rect = on_canvas(panel, cells_of(panel, area));
    if (rect.w)
        canvas_outline(&panel->canvas, sh_rect_grow(rect, 1), colour, is_dashed ? DASH : 0);
}

static void point_out(Painter *painter, SpritehitRect area, Colour colour, bool always) {
    Panel *panel = (Panel *)painter;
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

Panel panel_new(SpritehitRect world, int w, int h) {
    world.w = sh_max(world.w, 1);
    world.h = sh_max(world.h, 1);
    world = sh_rect_grow(world, 1 + sh_max(world.w, world.h) / 40);
    int64_t shrink = sh_max(cells_for(world.w, w), cells_for(world.h, h));
    int64_t across = cells_for(world.w, shrink);
    int64_t down = cells_for(world.h, shrink);
    int64_t zoom = shrink > 1 ? 1 : sh_min(MOST_ZOOM, sh_min(w / across, h / down));
    /* Two far sprites in one row would otherwise make a picture one pixel high. */
    int64_t least = sh_min(w, h) / 8 / zoom;
    world.x -= sh_max(least - across, 0) / 2 * shrink;
    world.y -= sh_max(least - down, 0) / 2 * shrink;
    across = sh_max(across, least);
    down = sh_max(down, least);
    world.w = across * shrink;
    world.h = down * shrink;
    Panel panel = {{start_layer, stamp, mark, tint, trace, outline, point_out, world, shrink},
                   canvas_new((int)(across * zoom), (int)(down * zoom), DARK_SQUARE),
                   .zoom = zoom};
    int64_t square = is_roomy(&panel) ? cells_for(8, zoom) * zoom : 4;
    for (int64_t y = 0; y < panel.canvas.h; y += square)
        for (int64_t x = y / square % 2 * square; x < panel.canvas.w; x += 2 * square)
            canvas_fill(&panel.canvas, (SpritehitRect){x, y, square, square}, LIGHT_SQUARE, 255,
                        INK_GROUND);
    start_layer(&panel.painter, false);
    return panel;
}
