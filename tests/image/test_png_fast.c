/* The fast path against libpng, on files that libpng wrote with every filter. */
#include "base/byte_order.h"
#include "support/images.h"
#include "support/reference.h"
#include "support/testing.h"

#include <libdeflate.h>
#include <png.h>

static void keep_bytes(png_structp png, png_bytep bytes, size_t size) {
    bytes_append(png_get_io_ptr(png), bytes, size);
}

/* Real sprites are mostly flat, which the fast path has short cuts for. */
static void flatten(Drawing *drawing) {
    for (ptrdiff_t i = 0; i < (ptrdiff_t)drawing->w * drawing->h; i++)
        drawing->rgba[i * 4 + 3] = drawing->rgba[i * 4 + 3] > drawing->threshold ? 255 : 0;
}

static Bytes random_png(size_t chunk_size) {
    static const int FILTERS[] = {PNG_FILTER_NONE, PNG_FILTER_SUB,   PNG_FILTER_UP,
                                  PNG_FILTER_AVG,  PNG_FILTER_PAETH, PNG_ALL_FILTERS};
    Drawing drawing = random_drawing(random_int(1, 140), random_int(1, 30));
    if (one_in(2))
        flatten(&drawing);
    Bytes file = {0};
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, &file, keep_bytes, NULL);
    png_set_IHDR(png, info, (png_uint_32)drawing.w, (png_uint_32)drawing.h, 8, PNG_COLOR_TYPE_RGBA,
                 PNG_INTERLACE_NONE, 0, 0);
    png_set_filter(png, 0, RANDOM_OF(FILTERS));
    png_set_compression_level(png, random_int(0, 9));
    png_set_compression_buffer_size(png, chunk_size);
    png_write_info(png, info);
    for (ptrdiff_t y = 0; y < drawing.h; y++)
        png_write_row(png, drawing.rgba + y * drawing.w * 4);
    png_write_end(png, info);
    png_destroy_write_struct(&png, &info);
    drawing_free(&drawing);
    return file;
}

TEST(both_paths_give_the_same_mask) {
    int declined = 0;
    int agreed = 0;
    FOR_EACH_KERNEL FOR_ROUNDS(400) {
        Bytes file = random_png((size_t)random_int(16, 9000));
        FastPath outcome =
            compare_png_paths((uint8_t *)file.items, file.count, (uint8_t)random_int(0, 254));
        HOLDS(outcome != FAST_DISAGREES);
        declined += outcome == FAST_DECLINES;
        agreed += outcome == FAST_AGREES;
        free(file.items);
    }
    assert_true(agreed > 4 * declined);
}

/* With the chunk's own checksum mended, only zlib's is left to notice. */
TEST(both_paths_verify_the_data_checksum) {
    enum { AT_CHUNK = 33 };
    FOR_ROUNDS(100) {
        Bytes file = random_png(1 << 20);
        uint8_t *bytes = (uint8_t *)file.items;
        uint32_t size = big32(bytes + AT_CHUNK);
        uint8_t *checksum = bytes + AT_CHUNK + 8 + size;
        checksum[random_int(-4, -1)] ^= 1;
        store_big32(checksum, libdeflate_crc32(0, bytes + AT_CHUNK + 4, size + 4));
        Image image;
        HOLDS(compare_png_paths(bytes, file.count, 0) == FAST_DECLINES);
        HOLDS(!decode_bytes(bytes, file.count, (Extras){0}, &image));
        free(file.items);
    }
}

RUN_TESTS(cmocka_unit_test(both_paths_give_the_same_mask),
          cmocka_unit_test(both_paths_verify_the_data_checksum))
