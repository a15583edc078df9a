#include "base/base64.h"
#include "base/escape.h"
#include "image/png_write.h"
#include "report/html/page.h"

void put_element(Writer *out, const char *opening, const char *text, const char *closing) {
    put_text(out, opening);
    put_escaped(out, text, ESCAPE_XML);
    put_text(out, closing);
}

/* Enough is kept back for the small pictures that may follow. */
size_t budget_allowance(const Budget *budget, size_t share) {
    enum { SMALL = 2500 };
    size_t kept = budget->pictures * SMALL;
    if (budget->bytes < SMALL)
        return 0;
    return SMALL + (budget->bytes > kept ? (budget->bytes - kept) / share : 0);
}

/* Leaves out every second row and column. */
static void halve(Canvas *canvas) {
    int w = (canvas->w + 1) / 2;
    int h = (canvas->h + 1) / 2;
    for (ptrdiff_t at = 0; at < (ptrdiff_t)w * h; at++)
        memmove(canvas->rgb + at * 3, canvas->rgb + (at / w * canvas->w + at % w) * 6, 3);
    canvas->w = w;
    canvas->h = h;
}

void put_picture(Writer *out, Canvas *canvas, Budget *budget, size_t allowed, bool black_is_clear) {
    put_format(out, " width=\"%d\" height=\"%d\" loading=\"lazy\" src=\"data:image/png;base64,",
               canvas->w, canvas->h);
    Bytes png = {0};
    for (;; halve(canvas)) {
        png.count = 0;
        if (!png_of_few_colours(&png, canvas->rgb, canvas->w, canvas->h, black_is_clear))
            out_of_memory();
        if (png.count <= allowed || canvas->w * canvas->h < 64)
            break;
    }
    budget->bytes -= png.count < budget->bytes ? png.count : budget->bytes;
    budget->pictures -= budget->pictures > 0;
    put_base64(out, &png);
    put_text(out, "\">");
    free(png.items);
}
