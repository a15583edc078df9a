#include "picture/blocks.h"

#define UPPER_HALF "\u2580"
#define LOWER_HALF "\u2584"
#define FULL_BLOCK "\u2588"

enum { FOREGROUND = 38, BACKGROUND = 48 };

static void put_colour(Writer *out, int layer, Colour colour, Colour *current) {
    if (colour != *current)
        put_format(out, "\033[%d;2;%u;%u;%um", layer, colour >> 16, colour >> 8 & 0xff,
                   colour & 0xff);
    *current = colour;
}

static void put_coloured_row(Writer *out, const Canvas *canvas, int y) {
    Colour upper = UINT32_MAX;
    Colour lower = UINT32_MAX;
    for (int x = 0; x < canvas->w; x++) {
        put_colour(out, FOREGROUND, canvas_colour(canvas, x, y), &upper);
        if (y + 1 < canvas->h)
            put_colour(out, BACKGROUND, canvas_colour(canvas, x, y + 1), &lower);
        put_text(out, UPPER_HALF);
    }
    put_text(out, "\033[0m");
}

static void put_plain_row(Writer *out, const Canvas *canvas, int y) {
    static const char *const BLOCKS[2][2] = {{" ", LOWER_HALF}, {UPPER_HALF, FULL_BLOCK}};
    for (int x = 0; x < canvas->w; x++) {
        Ink upper = canvas_ink(canvas, x, y);
        Ink lower = canvas_ink(canvas, x, y + 1);
        put_text(out, upper == INK_MARKED || lower == INK_MARKED
                          ? "#"
                          : BLOCKS[upper == INK_SPRITE][lower == INK_SPRITE]);
    }
}

void put_blocks(Writer *out, const Canvas *canvas, bool colour) {
    for (int y = 0; y < canvas->h; y += 2) {
        (colour ? put_coloured_row : put_plain_row)(out, canvas, y);
        put_text(out, "\n");
    }
}
