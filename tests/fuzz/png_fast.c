/* The fast path against libpng. Checksums are mended, or no change would get past them. */
#include "base/byte_order.h"
#include "fuzz/fuzz.h"
#include "support/images.h"

#include <libdeflate.h>
#include <string.h>

enum { MOST_DATA = 1 << 16 };

static void add_chunk(Bytes *png, const char *type, const uint8_t *data, size_t size) {
    uint8_t number[4];
    store_big32(number, (uint32_t)size);
    bytes_append(png, number, 4);
    bytes_append(png, type, 4);
    bytes_append(png, data, size);
    store_big32(number, libdeflate_crc32(0, png->items + png->count - size - 4, size + 4));
    bytes_append(png, number, 4);
}

/* A width, a height, a threshold, and a zlib stream without its checksum. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static uint8_t inflated[256 * (1 + 256 * 4)];
    static uint8_t stream[MOST_DATA + 4];
    if (size < 5 || size > MOST_DATA)
        return 0;
    size_t stream_size = size - 3;
    size_t inflated_size = 0;
    memcpy(stream, data + 3, stream_size);
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    if (!libdeflate_deflate_decompress_ex(inflater, stream + 2, stream_size - 2, inflated,
                                          sizeof inflated, &stream_size, &inflated_size))
        stream_size += 2;
    libdeflate_free_decompressor(inflater);
    store_big32(stream + stream_size, libdeflate_adler32(1, inflated, inflated_size));

    Bytes png = {0};
    bytes_append(&png, "\x89PNG\r\n\x1a\n", 8);
    add_chunk(&png, "IHDR", (uint8_t[13]){[3] = data[0], [7] = data[1], 8, 6}, 13);
    add_chunk(&png, "IDAT", stream, stream_size + 4);
    add_chunk(&png, "IEND", NULL, 0);
    if (compare_png_paths((uint8_t *)png.items, png.count, data[2]) == FAST_DISAGREES)
        abort();
    free(png.items);
    return 0;
}
