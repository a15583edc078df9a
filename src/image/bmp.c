/*
 * stb_image misplaces the colour masks of some header versions, and reads no RLE. So every header
 * is rewritten as one plain version 4 header, which it reads right.
 */
#include "base/byte_order.h"
#include "image/formats.h"
#include "image/stb.h"

#include <string.h>

/* Offsets in the file, and the sizes of the header versions. */
enum {
    AT_PIXELS = 10,
    AT_INFO = 14,
    AT_WIDTH = 18,
    AT_HEIGHT = 22,
    AT_PLANES = 26,
    AT_COMPRESSION = 30,
    AT_MASKS = 54,
    CORE_INFO = 12,
    PLAIN_INFO = 40,
    ALPHA_INFO = 56,
    V4_INFO = 108,
    V5_INFO = 124,
};
enum { UNCOMPRESSED, RLE8, RLE4, BIT_FIELDS, ALPHA_BIT_FIELDS = 6 };

typedef struct Bmp {
    uint32_t info_size, pixels_at, compression, depth;
    int64_t w, h;      /* h is negative when the top row comes first */
    uint32_t masks[4]; /* red, green, blue, alpha */
} Bmp;

static bool read_masks(Bmp *bmp, const Input *input, Error *error) {
    static const uint32_t USUAL[2][3] = {{0x7c00, 0x3e0, 0x1f}, {0xff0000, 0xff00, 0xff}};
    bool own_colours = bmp->compression != UNCOMPRESSED;
    bool own_alpha = bmp->info_size >= ALPHA_INFO || bmp->compression == ALPHA_BIT_FIELDS;
    uint8_t stored[16] = {0};
    if (!input_read(input, AT_MASKS, stored, own_alpha ? 16 : own_colours ? 12 : 0, error))
        return false;
    for (size_t i = 0; i < 4; i++)
        bmp->masks[i] =
            own_colours || i == 3 ? little32(stored + i * 4) : USUAL[bmp->depth == 32][i];
    if (bmp->depth == 16)
        bmp->masks[3] &= 0xffff;
    for (size_t i = 0; i < 4; i++) {
        uint32_t field = bmp->masks[i] ? bmp->masks[i] >> __builtin_ctz(bmp->masks[i]) : 0;
        if (field > 255 || (field & (field + 1)))
            return FAIL(error, "a BMP with a channel that is scattered or over 8 bits is not read");
    }
    return true;
}

static bool read_header(Bmp *bmp, const Input *input, Error *error) {
    const uint8_t *data = input->data;
    if (input->size < AT_WIDTH)
        return FAIL_CUT_SHORT(error);
    *bmp = (Bmp){.info_size = little32(data + AT_INFO), .pixels_at = little32(data + AT_PIXELS)};
    uint32_t version = bmp->info_size;
    if (version != CORE_INFO && version != PLAIN_INFO && version != 52 && version != ALPHA_INFO &&
        version != V4_INFO && version != V5_INFO)
        return FAIL(error, "a BMP with a header of %u bytes is not read", version);
    if (bmp->pixels_at < AT_INFO + version)
        return FAIL(error, "damaged BMP: its pixels start inside its header");
    if (input->size < bmp->pixels_at)
        return FAIL_CUT_SHORT(error);
    bool core = version == CORE_INFO;
    bmp->w = core ? (int32_t)little16(data + AT_WIDTH) : (int32_t)little32(data + AT_WIDTH);
    bmp->h = core ? (int32_t)little16(data + AT_WIDTH + 2) : (int32_t)little32(data + AT_HEIGHT);
    bmp->depth = little16(data + (core ? AT_HEIGHT : AT_PLANES) + 2);
    bmp->compression = core ? UNCOMPRESSED : little32(data + AT_COMPRESSION);
    bool masked = bmp->depth == 16 || bmp->depth == 32;
    if (bmp->compression == RLE8 || bmp->compression == RLE4)
        return (bmp->depth == (bmp->compression == RLE8 ? 8U : 4U) && bmp->h > 0) ||
               FAIL(error, "damaged BMP: RLE does not go with its depth or its order of rows");
    if (bmp->compression != UNCOMPRESSED &&
        !(masked && (bmp->compression == BIT_FIELDS || bmp->compression == ALPHA_BIT_FIELDS)))
        return FAIL(error, "a BMP with compression %u is not read", bmp->compression);
    if (!masked && bmp->depth != 1 && bmp->depth != 4 && bmp->depth != 8 && bmp->depth != 24)
        return FAIL(error, "a BMP with %u bits a pixel is not read", bmp->depth);
    return !masked || read_masks(bmp, input, error);
}

/* Returns its size. An indexed image gets all 256 entries, so that no pixel lies past them. */
static size_t rewrite_header(const Bmp *bmp, const uint8_t *data, uint8_t *header) {
    size_t size = AT_INFO + V4_INFO + (bmp->depth <= 8 ? 256 * 4 : 0);
    header[0] = 'B';
    header[1] = 'M';
    store_little32(header + AT_PIXELS, (uint32_t)size);
    store_little32(header + AT_INFO, V4_INFO);
    store_little32(header + AT_WIDTH, (uint32_t)bmp->w);
    store_little32(header + AT_HEIGHT, (uint32_t)bmp->h);
    store_little32(header + AT_PLANES, 1 | bmp->depth << 16);
    store_little32(header + AT_COMPRESSION, bmp->depth % 16 ? UNCOMPRESSED : BIT_FIELDS);
    for (size_t i = 0; i < 4; i++)
        store_little32(header + AT_MASKS + i * 4, bmp->masks[i]);
    size_t entry_size = bmp->info_size == CORE_INFO ? 3 : 4;
    size_t entries = (bmp->pixels_at - AT_INFO - bmp->info_size) / entry_size;
    for (size_t i = 0; bmp->depth <= 8 && i < entries && i < 256; i++)
        memcpy(header + AT_INFO + V4_INFO + i * 4, data + AT_INFO + bmp->info_size + i * entry_size,
               3);
    return size;
}

bool decode_bmp(Input *input, Sink *sink, Error *error) {
    Bmp bmp;
    if (!read_header(&bmp, input, error) || !sink_begin(sink, bmp.w, llabs(bmp.h), 1, error))
        return false;
    uint8_t header[AT_INFO + V4_INFO + 256 * 4] = {0};
    const uint8_t *body = input->data + bmp.pixels_at;
    size_t size = input->size - bmp.pixels_at;
    if (bmp.compression == RLE8 || bmp.compression == RLE4) {
        rewrite_header(&bmp, input->data, header);
        return bmp_put_runs(body, size, (int)bmp.depth, header + AT_INFO + V4_INFO, sink, error);
    }
    if ((int64_t)size < (bmp.w * bmp.depth + 31) / 32 * 4 * llabs(bmp.h))
        return FAIL_CUT_SHORT(error);
    if (bmp.depth == 32 && bmp.compression == UNCOMPRESSED && !bmp.masks[3] &&
        any_fourth_byte(body, (size_t)(bmp.w * llabs(bmp.h))))
        bmp.masks[3] = 0xff000000;
    StbFile file = {"BMP", header, body, rewrite_header(&bmp, input->data, header), size};
    uint8_t *rgba = stb_decode(file, sink->image->w, sink->image->h, 4, error);
    bool ok = rgba && sink_put_frame(sink, rgba, error);
    free(rgba);
    return ok;
}
