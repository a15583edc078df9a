/* An RGB picture, and the few things that are drawn on one. All drawing is clipped. */
#pragma once

#include <spritehit/spritehit.h>

typedef uint32_t Colour; /* 0xRRGGBB */

static inline Colour colour_of(const uint8_t rgb[3]) {
    return (Colour)rgb[0] << 16 | (Colour)rgb[1] << 8 | rgb[2];
}

/* What a pixel shows, for terminals without colour. */
typedef enum Ink { INK_GROUND, INK_SPRITE, INK_MARKED } Ink;

typedef struct Canvas {
    int w, h;
    uint8_t *rgb, *inks;
} Canvas;

Canvas canvas_new(int w, int h, Colour colour);
void canvas_free(Canvas *canvas);

Colour canvas_colour(const Canvas *canvas, int64_t x, int64_t y);
Ink canvas_ink(const Canvas *canvas, int64_t x, int64_t y);
/* `alpha` is 0 to 255. Ground leaves a pixel's ink as it was. */
void canvas_fill(Canvas *canvas, SpritehitRect rect, Colour colour, int alpha, Ink ink);
/* The same for one pixel, which must lie on the canvas. */
void canvas_put(Canvas *canvas, int64_t x, int64_t y, Colour colour, int alpha, Ink ink);
void canvas_line(Canvas *canvas, SpritehitVector from, SpritehitVector to, Colour colour);
/* Along the rectangle's outermost pixels, but never over a marked one. `dash` 0 is solid. */
void canvas_outline(Canvas *canvas, SpritehitRect rect, Colour colour, int dash);
void canvas_ring(Canvas *canvas, SpritehitVector centre, double radius, double width,
                 Colour colour);
void canvas_paste(Canvas *canvas, const Canvas *part, int x, int y);

enum { CAPTION_HEIGHT = 16 };

/* Letters, digits and a few signs. Of text that is too wide, the end is kept. */
void canvas_caption(Canvas *canvas, SpritehitRect area, const char *text, Colour colour);
