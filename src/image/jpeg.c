/* The segments are walked first: for the size, a whole file, and the EXIF turn a
 * browser applies. */
#include "base/byte_order.h"
#include "image/formats.h"
#include "image/stb.h"

#include <string.h>

enum {
    FIRST_FRAME = 0xc0,
    PROGRESSIVE_FRAME = 0xc2,
    HUFFMAN_TABLES = 0xc4,
    LAST_FRAME = 0xcf,
    FIRST_RESTART = 0xd0,
    IMAGE_START = 0xd8,
    IMAGE_END = 0xd9,
    SCAN = 0xda,
    EXIF = 0xe1,
};

typedef struct Jpeg {
    int w, h;
    uint32_t orientation; /* EXIF's, 1 to 8; 0 when there is none */
    bool has_scan;
} Jpeg;

static uint32_t exif_orientation(const uint8_t *tiff, size_t size) {
    enum { ENTRY_SIZE = 12, ORIENTATION_TAG = 0x112 };
    if (size < 8)
        return 0;
    uint32_t (*short_at)(const uint8_t *) = tiff[0] == 'I' ? little16 : big16;
    size_t at = tiff[0] == 'I' ? little32(tiff + 4) : big32(tiff + 4);
    uint32_t entries = at + 2 <= size ? short_at(tiff + at) : 0;
    for (at += 2; entries-- && at + ENTRY_SIZE <= size; at += ENTRY_SIZE)
        if (short_at(tiff + at) == ORIENTATION_TAG && short_at(tiff + at + 8) <= 8)
            return short_at(tiff + at + 8);
    return 0;
}

/* stb_image 2.27 writes past its tables when they declare over 256 codes. */
static bool tables_fit(const uint8_t *data, size_t size) {
    size_t at = 0;
    while (at + 17 <= size) {
        size_t codes = 0;
        for (size_t length = 1; length <= 16; length++)
            codes += data[at + length];
        if (codes > 256)
            return false;
        at += 17 + codes;
    }
    return at == size;
}

static bool take_segment(Jpeg *jpeg, int marker, const uint8_t *data, size_t size, Error *error) {
    jpeg->has_scan |= marker == SCAN;
    if (marker == EXIF && !jpeg->orientation && size > 6 && !memcmp(data, "Exif\0", 6))
        jpeg->orientation = exif_orientation(data + 6, size - 6);
    if (marker == HUFFMAN_TABLES)
        return tables_fit(data, size) || FAIL(error, "damaged JPEG: an invalid Huffman table");
    if (marker < FIRST_FRAME || marker > LAST_FRAME)
        return true;
    if (marker > PROGRESSIVE_FRAME)
        return FAIL(error, "a lossless or arithmetic-coded JPEG is not read");
    if (size < 5 || jpeg->w)
        return FAIL(error, "damaged JPEG: an invalid frame header");
    jpeg->h = (int)big16(data + 1);
    jpeg->w = (int)big16(data + 3);
    return image_size_check(jpeg->w, jpeg->h, 1, error);
}

static bool walk_segments(Jpeg *jpeg, const Input *input, Error *error) {
    const uint8_t *data = input->data;
    for (size_t at = 2; at + 2 <= input->size; at++) {
        int marker = data[at + 1];
        if (data[at] != 0xff || !marker || marker == 0xff ||
            (marker >= FIRST_RESTART && marker <= IMAGE_START))
            continue;
        if (marker == IMAGE_END)
            return jpeg->has_scan || FAIL(error, "damaged JPEG: it has no image data");
        size_t size = at + 4 <= input->size ? big16(data + at + 2) : 0;
        if (size < 2 || at + 2 + size > input->size)
            break;
        if (!take_segment(jpeg, marker, data + at + 4, size - 2, error))
            return false;
        at += 1 + size;
    }
    return FAIL_CUT_SHORT(error);
}

static bool is_sideways(const Jpeg *jpeg) {
    return jpeg->orientation >= 5;
}

static bool put_upright(const Jpeg *jpeg, const uint8_t *rgba, Sink *sink, Error *error) {
    /* Which way the stored picture is walked, for each orientation. */
    static const bool FROM_RIGHT[9] = {[2] = true, [3] = true, [7] = true, [8] = true};
    static const bool FROM_BOTTOM[9] = {[3] = true, [4] = true, [6] = true, [7] = true};
    int w = sink->image->w;
    uint8_t *row = malloc((size_t)w * 4);
    if (!row)
        return FAIL_NO_MEMORY(error);
    for (int y = 0; y < sink->image->h; y++) {
        for (ptrdiff_t x = 0; x < w; x++) {
            ptrdiff_t u = is_sideways(jpeg) ? y : x;
            ptrdiff_t v = is_sideways(jpeg) ? x : y;
            u = FROM_RIGHT[jpeg->orientation] ? jpeg->w - 1 - u : u;
            v = FROM_BOTTOM[jpeg->orientation] ? jpeg->h - 1 - v : v;
            memcpy(row + x * 4, rgba + (v * jpeg->w + u) * 4, 4);
        }
        sink_put(sink, &(PixelRun){row, 0, y, 1, w});
    }
    free(row);
    return sink_end_frame(sink, error);
}

bool decode_jpeg(Input *input, Sink *sink, Error *error) {
    Jpeg jpeg = {0};
    if (!walk_segments(&jpeg, input, error))
        return false;
    if (sink->solidity.as_stored)
        jpeg.orientation = 0;
    if (!sink_begin(sink, is_sideways(&jpeg) ? jpeg.h : jpeg.w,
                    is_sideways(&jpeg) ? jpeg.w : jpeg.h, 1, error))
        return false;
    StbFile file = {.format = "JPEG", .body = input->data, .body_size = input->size};
    uint8_t *rgba = stb_decode(file, jpeg.w, jpeg.h, 4, error);
    bool ok = rgba && put_upright(&jpeg, rgba, sink, error);
    free(rgba);
    return ok;
}
