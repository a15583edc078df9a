/*
 * What pictures are drawn with, in the coordinates of the world. A Panel paints pixels at once, and
 * the HTML report takes the strokes down for a browser to paint at any zoom.
 */
#pragma once

#include "core/walk/area.h"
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

/* A faint pixel collides like any other, so nothing solid is drawn with less alpha than this. */
enum { LEAST_ALPHA = 90 };

/* Where a frame's colours are. */
typedef struct FramePixels {
    const uint8_t *rgba; /* NULL for a shape, and unless a picture was asked for */
    int sheet_w, sheet_h;
    uint64_t digest; /* of the sheet's colours */
    ShCut cut;
} FramePixels;

/* The RGBA of this pixel of the frame, or NULL if it is not known. */
const uint8_t *frame_texel(const FramePixels *pixels, int64_t x, int64_t y);

/* A sprite that may be stamped in many places, as a tile is. One serves one painter only. */
typedef struct Look {
    SpritehitSprite sprite;
    FramePixels pixels;
    Colour plain;    /* for shapes, groups, private art, and images without their colours */
    uint32_t number; /* by which the painter knows it again; 0 at first */
} Look;

/* One part of a look as a picture may show it, which for private art is its box. False after the
 * last. */
bool look_part(const Look *look, size_t *index, SpritehitSprite *part);

typedef bool PixelTest(const void *context, int64_t x, int64_t y);

typedef struct Painter Painter;

struct Painter {
    /* Lets what is stamped next show in front. A veil lets much show through. */
    void (*start_layer)(Painter *painter, bool is_veil);
    /* Draws the look, moved by so much, behind what the present layer has already. */
    void (*stamp)(Painter *painter, Look *look, SpritehitVector offset);
    /* Paints the pixels of the area that pass the test as being at fault. */
    void (*mark)(Painter *painter, SpritehitRect area, PixelTest *test, const void *context,
                 Colour colour);
    /* `alpha` is 0 to 255. */
    void (*tint)(Painter *painter, const ShArea *area, Colour colour, int alpha, bool has_an_edge);
    /* Draws a line through these points, in the colour of marks. */
    void (*trace)(Painter *painter, const SpritehitVector *points, size_t count, bool is_closed);
    void (*outline)(Painter *painter, SpritehitRect area, Colour colour, bool is_dashed);
    /* Makes an area easy to find, however small it is drawn. A large one is left alone unless
     * `always`. */
    void (*point_out)(Painter *painter, SpritehitRect area, Colour colour, bool always);
    SpritehitRect world; /* the part that is wanted */
    int64_t shrink;      /* one sample stands for this many pixels a side */
};

/* Stamps a sprite once, where it is. `pixels` may be NULL. */
void paint_sprite(Painter *painter, const SpritehitSprite *sprite, const FramePixels *pixels,
                  Colour plain);

/* The pixels that its box reaches into, which unlike those within it are never none. */
SpritehitRect sprite_area(const SpritehitSprite *sprite);
SpritehitRect area_round(ShExtent box);

/* As spritehit_covers, but private art covers its whole box, so that no mark traces its outline. */
bool shown_covers(const SpritehitSprite *sprite, int64_t x, int64_t y);
