/* A BMP's RLE4 and RLE8, which stb_image does not read. Pixels that it skips stay clear. */
#include "image/formats.h"

enum { END_OF_ROW, END_OF_IMAGE, SKIP };

/* Unless it is literal, one byte stands for the whole run. */
static void put_run(Sink *sink, SpritehitPixel at, int count, const uint8_t *bytes, bool literal,
                    int depth, const uint8_t *palette) {
    uint8_t rgba[255][4];
    for (int i = 0; i < count; i++) {
        int byte = bytes[literal ? i * depth / 8 : 0];
        size_t index = depth == 8 ? byte : i % 2 ? byte & 15 : byte >> 4;
        for (int channel = 0; channel < 3; channel++)
            rgba[i][channel] = palette[index * 4 + 2 - channel];
        rgba[i][3] = 255;
    }
    /* Some writers pad each row. */
    count = (int)sh_min(count, sink->image->w - at.x);
    if (count > 0)
        sink_put(sink, &(PixelRun){rgba[0], (int)at.x, sink->image->h - 1 - (int)at.y, 1, count});
}

bool bmp_put_runs(const uint8_t *data, size_t size, int depth, const uint8_t *palette, Sink *sink,
                  Error *error) {
    SpritehitPixel at = {0};
    for (size_t next = 0; next + 2 <= size;) {
        const uint8_t *code = data + next;
        int literals = code[0] || code[1] <= SKIP ? 0 : code[1];
        next += 2 + (!code[0] && code[1] == SKIP ? 2 : (size_t)(literals * depth + 15) / 16 * 2);
        if (next > size)
            break;
        if (code[0] || literals) {
            if (at.y >= sink->image->h)
                return FAIL(error, "damaged BMP: it has more rows than it declares");
            put_run(sink, at, code[0] + literals, code + 1 + !code[0], !code[0], depth, palette);
            at.x += code[0] + literals;
        } else if (code[1] == END_OF_IMAGE) {
            return sink_end_frame(sink, error);
        } else {
            at = code[1] == SKIP ? (SpritehitPixel){at.x + code[2], at.y + code[3]}
                                 : (SpritehitPixel){0, at.y + 1};
        }
    }
    return FAIL_CUT_SHORT(error);
}
