/*
 * stb_image ignores what a TGA's header says of alpha, of right-to-left rows and of where its
 * palette starts. So it gets a header for raw values, and what they mean is decided here.
 */
#include "base/byte_order.h"
#include "image/formats.h"
#include "image/stb.h"

#include <string.h>

enum { HEADER_SIZE = 18, INDEXED = 1, TRUE_COLOUR = 2, GREY = 3, RLE = 8 };
enum { ALPHA_BITS = 0x0f, RIGHT_TO_LEFT = 0x10, INTERLEAVED = 0xc0 };

typedef struct Tga {
    int kind, w, h, depth, entry_depth, descriptor;
    size_t first_entry, entries;
    bool has_palette, has_alpha;
    const uint8_t *palette;
} Tga;

static Tga read_header(const uint8_t *head) {
    return (Tga){
        .has_palette = head[1],
        .kind = head[2] & ~RLE,
        .first_entry = little16(head + 3),
        .entries = head[1] ? little16(head + 5) : 0,
        .entry_depth = head[7],
        .w = (int)little16(head + 12),
        .h = (int)little16(head + 14),
        .depth = head[16],
        .descriptor = head[17],
    };
}

static bool is_colour_depth(int depth) {
    return depth == 15 || depth == 16 || depth == 24 || depth == 32;
}

static size_t bytes_for(int depth) {
    return ((size_t)depth + 7) / 8;
}

bool tga_header_is_plausible(const uint8_t *head, size_t size) {
    if (size < HEADER_SIZE || head[1] > 1)
        return false;
    Tga tga = read_header(head);
    if (!tga.w || !tga.h || (tga.descriptor & INTERLEAVED) ||
        (tga.has_palette && !is_colour_depth(tga.entry_depth)))
        return false;
    if (tga.kind == TRUE_COLOUR)
        return is_colour_depth(tga.depth);
    return (tga.kind == GREY || (tga.kind == INDEXED && tga.entries)) &&
           (tga.depth == 8 || tga.depth == 16);
}

/* From the bytes as the file holds them: blue first. */
static void unpack_colour(const uint8_t *stored, int depth, uint8_t *rgba) {
    for (int channel = 0; channel < 3; channel++)
        rgba[channel] = depth > 16
                            ? stored[2 - channel]
                            : (uint8_t)((little16(stored) >> (10 - 5 * channel) & 31) * 255 / 31);
    rgba[3] = depth == 32 ? stored[3] : depth == 16 && !(stored[1] & 0x80) ? 0 : 255;
}

static bool unpack_pixel(const Tga *tga, const uint8_t *value, uint8_t *rgba, Error *error) {
    if (tga->kind == INDEXED) {
        size_t index = (tga->depth == 8 ? value[0] : little16(value)) - tga->first_entry;
        if (index >= tga->entries)
            return FAIL(error, "damaged TGA: a pixel lies outside the palette");
        unpack_colour(tga->palette + index * bytes_for(tga->entry_depth), tga->entry_depth, rgba);
    } else if (tga->kind == GREY) {
        memset(rgba, value[0], 3);
        rgba[3] = tga->depth == 16 ? value[1] : 255;
    } else if (tga->depth <= 16) {
        unpack_colour(value, tga->depth, rgba);
    } else {
        memcpy(rgba, value, 3);
        rgba[3] = tga->depth == 32 ? value[3] : 255;
    }
    if (!tga->has_alpha)
        rgba[3] = 255;
    return true;
}

static bool put_pixels(const Tga *tga, const uint8_t *values, Sink *sink, Error *error) {
    uint8_t *row = malloc((size_t)tga->w * 4);
    bool ok = row || FAIL_NO_MEMORY(error);
    for (int y = 0; ok && y < tga->h; y++) {
        for (ptrdiff_t x = 0; ok && x < tga->w; x++, values += bytes_for(tga->depth))
            ok = unpack_pixel(tga, values,
                              row + (tga->descriptor & RIGHT_TO_LEFT ? tga->w - 1 - x : x) * 4,
                              error);
        if (ok)
            sink_put(sink, &(PixelRun){row, 0, y, 1, tga->w});
    }
    free(row);
    return ok && sink_end_frame(sink, error);
}

static bool extension_denies_alpha(const Input *input) {
    enum { FOOTER_SIZE = 26, EXTENSION_SIZE = 495, FIRST_USEFUL_ALPHA = 3 };
    if (input->size < HEADER_SIZE + EXTENSION_SIZE + FOOTER_SIZE)
        return false;
    const uint8_t *footer = input->data + input->size - FOOTER_SIZE;
    size_t at = little32(footer);
    return !memcmp(footer + 8, "TRUEVISION-XFILE.", 17) && at &&
           at <= input->size - EXTENSION_SIZE && little16(input->data + at) >= EXTENSION_SIZE &&
           input->data[at + EXTENSION_SIZE - 1] < FIRST_USEFUL_ALPHA;
}

static bool has_alpha(const Tga *tga, const Input *input, const uint8_t *values) {
    if (extension_denies_alpha(input))
        return false;
    if (tga->descriptor & ALPHA_BITS)
        return true;
    return tga->kind == INDEXED
               ? tga->entry_depth == 32 && any_fourth_byte(tga->palette, tga->entries)
               : tga->depth == 32 && any_fourth_byte(values, (size_t)tga->w * (size_t)tga->h);
}

bool decode_tga(Input *input, Sink *sink, Error *error) {
    Tga tga = read_header(input->data);
    if (!sink_begin(sink, tga.w, tga.h, 1, error))
        return false;
    size_t palette_at = HEADER_SIZE + input->data[0];
    size_t pixels_at = palette_at + tga.entries * bytes_for(tga.entry_depth);
    size_t value_size = bytes_for(tga.depth);
    int packing = input->data[2] & RLE;
    size_t least_size = (size_t)tga.w * (size_t)tga.h * value_size / (packing ? 128 : 1);
    if (input->size < pixels_at + least_size)
        return FAIL_CUT_SHORT(error);
    tga.palette = input->data + palette_at;

    /* As grey, or grey with alpha, values of one or two bytes come back untouched. */
    uint8_t header[HEADER_SIZE] = {[2] =
                                       (uint8_t)(packing | (value_size > 2 ? TRUE_COLOUR : GREY))};
    memcpy(header + 12, input->data + 12, HEADER_SIZE - 12);
    header[16] = (uint8_t)(value_size * 8);
    StbFile file = {"TGA", header, input->data + pixels_at, HEADER_SIZE, input->size - pixels_at};
    uint8_t *values = stb_decode(file, tga.w, tga.h, (int)value_size, error);
    tga.has_alpha = values && has_alpha(&tga, input, values);
    bool ok = values && put_pixels(&tga, values, sink, error);
    free(values);
    return ok;
}
