#include "picture/canvas.h"

#include "base/memory.h"
#include "core/inner.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

static SpritehitRect clipped(const Canvas *canvas, SpritehitRect rect) {
    return sh_rect_meet(rect, (SpritehitRect){0, 0, canvas->w, canvas->h});
}

Canvas canvas_new(int w, int h, Colour colour) {
    size_t pixels = (size_t)w * (size_t)h;
    Canvas canvas = {w, h, must_allocate_zeros(pixels, 3), must_allocate_zeros(pixels, 1)};
    canvas_fill(&canvas, (SpritehitRect){0, 0, w, h}, colour, 255, INK_GROUND);
    return canvas;
}

void canvas_free(Canvas *canvas) {
    free(canvas->rgb);
    free(canvas->inks);
}

Colour canvas_colour(const Canvas *canvas, int64_t x, int64_t y) {
    return colour_of(canvas->rgb + (y * canvas->w + x) * 3);
}

Ink canvas_ink(const Canvas *canvas, int64_t x, int64_t y) {
    bool inside = x >= 0 && y >= 0 && x < canvas->w && y < canvas->h;
    return inside ? (Ink)canvas->inks[y * canvas->w + x] : INK_GROUND;
}

void canvas_put(Canvas *canvas, int64_t x, int64_t y, Colour colour, int alpha, Ink ink) {
    int64_t at = y * canvas->w + x;
    for (int channel = 0; channel < 3; channel++) {
        uint8_t *under = &canvas->rgb[at * 3 + channel];
        int over = (int)(colour >> (16 - 8 * channel) & 0xff);
        *under = (uint8_t)((over * alpha + *under * (255 - alpha)) / 255);
    }
    if (ink)
        canvas->inks[at] = (uint8_t)ink;
}

void canvas_fill(Canvas *canvas, SpritehitRect rect, Colour colour, int alpha, Ink ink) {
    rect = clipped(canvas, rect);
    for (int64_t y = rect.y; y < rect.y + rect.h; y++)
        for (int64_t x = rect.x; x < rect.x + rect.w; x++)
            canvas_put(canvas, x, y, colour, alpha, ink);
}

/* By halving, so that a part that lies off the canvas costs next to nothing. */
void canvas_line(Canvas *canvas, SpritehitVector from, SpritehitVector to, Colour colour) {
    ShExtent extent = sh_extent_join(sh_extent_at(from), sh_extent_at(to));
    SpritehitVector middle = sh_extent_centre(extent);
    if (!sh_extents_meet(extent, (ShExtent){0, 0, canvas->w, canvas->h}))
        return;
    if (extent.x1 - extent.x0 <= 1 && extent.y1 - extent.y0 <= 1) {
        canvas_fill(canvas,
                    (SpritehitRect){(int64_t)floor(middle.x), (int64_t)floor(middle.y), 1, 1},
                    colour, 255, INK_SPRITE);
        return;
    }
    canvas_line(canvas, from, middle, colour);
    canvas_line(canvas, middle, to, colour);
}

static void put_unless_marked(Canvas *canvas, int64_t x, int64_t y, Colour colour) {
    if (canvas_ink(canvas, x, y) != INK_MARKED)
        canvas_fill(canvas, (SpritehitRect){x, y, 1, 1}, colour, 255, INK_GROUND);
}

void canvas_outline(Canvas *canvas, SpritehitRect rect, Colour colour, int dash) {
    const SpritehitRect sides[] = {{rect.x, rect.y, rect.w, 1},
                                   {rect.x, rect.y + rect.h - 1, rect.w, 1},
                                   {rect.x, rect.y, 1, rect.h},
                                   {rect.x + rect.w - 1, rect.y, 1, rect.h}};
    for (size_t i = 0; rect.w && i < COUNT_OF(sides); i++) {
        SpritehitRect side = clipped(canvas, sides[i]);
        for (int64_t y = side.y; y < side.y + side.h; y++)
            for (int64_t x = side.x; x < side.x + side.w; x++)
                if (!dash || (x + y) / dash % 2)
                    put_unless_marked(canvas, x, y, colour);
    }
}

void canvas_ring(Canvas *canvas, SpritehitVector centre, double radius, double width,
                 Colour colour) {
    SpritehitRect area =
        clipped(canvas, sh_rect_grow((SpritehitRect){(int64_t)centre.x, (int64_t)centre.y, 1, 1},
                                     (int64_t)(radius + width) + 1));
    for (int64_t y = area.y; y < area.y + area.h; y++)
        for (int64_t x = area.x; x < area.x + area.w; x++)
            if (fabs(hypot((double)x + 0.5 - centre.x, (double)y + 0.5 - centre.y) - radius) <
                width / 2)
                put_unless_marked(canvas, x, y, colour);
}

void canvas_paste(Canvas *canvas, const Canvas *part, int x, int y) {
    for (ptrdiff_t row = 0; row < part->h; row++) {
        ptrdiff_t to = (y + row) * canvas->w + x;
        memcpy(canvas->rgb + to * 3, part->rgb + row * part->w * 3, (size_t)part->w * 3);
        memcpy(canvas->inks + to, part->inks + row * part->w, (size_t)part->w);
    }
}

/* Three dots by five: an octal digit for each row, from the top. */
static unsigned glyph_of(char character) {
    static const char CHARACTERS[] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ .,:-_/+#()";
    static const uint16_t GLYPHS[] = {
        075557, 026227, 071747, 071317, 055711, 074717, 074757, 071222, 075757, 075717,
        025755, 065656, 034443, 065556, 074647, 074644, 034553, 055755, 072227, 011152,
        055655, 044447, 057755, 065555, 025552, 065644, 025563, 065655, 034216, 072222,
        055557, 055552, 055775, 055255, 055222, 071247, 000000, 000002, 000024, 002020,
        000700, 000007, 011244, 002720, 057575, 012221, 042224};
    const unsigned question_mark = 061202;
    const char *found = strchr(CHARACTERS, toupper((unsigned char)character));
    return found ? GLYPHS[found - CHARACTERS] : question_mark;
}

void canvas_caption(Canvas *canvas, SpritehitRect area, const char *text, Colour colour) {
    const int64_t dot = 2;
    int64_t too_many = (int64_t)strlen(text) - area.w / (4 * dot);
    for (text += sh_max(too_many, 0); *text; text++, area.x += 4 * dot) {
        unsigned glyph = glyph_of(*text);
        for (int bit = 0; bit < 15; bit++)
            if (glyph >> (14 - bit) & 1)
                canvas_fill(
                    canvas,
                    (SpritehitRect){area.x + bit % 3 * dot, area.y + (2 + bit / 3) * dot, dot, dot},
                    colour, 255, INK_GROUND);
    }
}
