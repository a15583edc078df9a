/* A view of the world on a canvas. Sprites are drawn from the coverage that checks use. */
#pragma once

#include "core/inner.h"
#include "picture/canvas.h"

/* Blue, orange and yellow stay apart under every common kind of colour blindness. */
enum {
    A_COLOUR = 0x56b4e9,
    B_COLOUR = 0xe69f00,
    MARK_COLOUR = 0xfff21a,
    REGION_COLOUR = 0xffffff,
    PLAIN_COLOUR = 0xaab4c0,
    REACHED_COLOUR = 0x00e0a0,
};

/* Where a frame's colours are. */
typedef struct FramePixels {
    const uint8_t *rgba; /* NULL for a shape, and unless a picture was asked for */
    int sheet_w, sheet_h;
    ShCut cut;
} FramePixels;

typedef struct Panel {
    Canvas canvas;
    SpritehitRect world;
    int64_t shrink, zoom; /* a cell is `shrink` world pixels a side, and drawn `zoom` pixels */
    ShBitmap drawn;       /* the canvas pixels that sprites have taken */
    int64_t effort;       /* canvas pixels that marks have gone over */
    bool is_shaded;       /* by a walk */
    bool is_veil;         /* what is drawn now lets much show through */
    bool is_overlay;      /* it is black but for flat colours, to be laid over another picture */
} Panel;

/* The pixels that its box reaches into, which unlike those within it are never none. */
SpritehitRect sprite_area(const SpritehitSprite *sprite);

SpritehitRect area_round(ShExtent box);

/* At most w by h pixels, and empty but for its checked ground. */
Panel panel_new(SpritehitRect world, int w, int h);

/* An overlay of the same part of the world, with about this many pixels at the most. */
Panel panel_new_overlay(const Panel *under, int64_t most_pixels);

/*
 * Draws it behind what is there. Shapes, and images too large to keep their colours, are drawn in
 * `plain`, and so is a group. Private art is a box in `plain`. `pixels` may be NULL.
 */
void panel_draw_sprite(Panel *panel, const SpritehitSprite *sprite, const FramePixels *pixels,
                       Colour plain);
/* Lets what is drawn next show in front. */
void panel_start_layer(Panel *panel);
void panel_free(Panel *panel);

/* Whether a sprite with this box is large enough to take a pixel of the canvas. */
bool panel_would_show(const Panel *panel, ShExtent box);

/* Counts a pass over this area. False once there have been so many that a picture must cut corners.
 */
bool panel_can_afford(Panel *panel, SpritehitRect area);
bool panel_is_marked_at(const Panel *panel, SpritehitPixel pixel);

/* As spritehit_covers, but private art covers its whole box, so that no mark traces its outline. */
bool shown_covers(const SpritehitSprite *sprite, int64_t x, int64_t y);

typedef bool PixelTest(const void *context, int64_t x, int64_t y);

/* Paints the pixels of the area that pass the test. */
void panel_paint(Panel *panel, SpritehitRect area, PixelTest *test, const void *context,
                 Colour colour, Ink ink);

/* Tints all the pixels that pass the test. `alpha` is 0 to 255. */
void panel_tint(Panel *panel, PixelTest *test, const void *context, Colour colour, int alpha);

/* As panel_paint, for the pixels that a sprite covers. */
void panel_paint_sprite(Panel *panel, const SpritehitSprite *sprite, Colour colour, Ink ink);
/* A closed line through these points of the world. */
void panel_trace(Panel *panel, const SpritehitVector *points, size_t count, Colour colour);

void panel_outline(Panel *panel, SpritehitRect area, Colour colour, int dash);
/* Makes an area easy to find, however small it is drawn. A large one is left alone unless `always`.
 */
void panel_point_out(Panel *panel, SpritehitRect area, Colour colour, bool always);
/* Tints and frames a stretch of the level that is at fault as a whole. */
void panel_mark_area(Panel *panel, SpritehitRect area);
