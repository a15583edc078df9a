#include "image/png_write.h"

#include "base/memory.h"

#include <png.h>

/* A whole tEXt chunk, which goes straight after the header. */
static const char SIGNED[] = "\0\0\0\x12tEXtSoftware\0spritehit\xb3\x6e\xdc\x7b";
enum { SIGNED_AT = 33, SIGNED_SIZE = sizeof SIGNED - 1 };

static bool is_our_png(const Glimpse *file) {
    return file->size >= SIGNED_AT + SIGNED_SIZE &&
           !memcmp(file->head + SIGNED_AT, SIGNED, SIGNED_SIZE);
}

const OutputKind PICTURE_OUTPUT = {"picture", .is_one = is_our_png};

bool put_png(Writer *writer, const uint8_t *rgb, int w, int h, Error *error) {
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)w,
                       .height = (png_uint_32)h,
                       .format = PNG_FORMAT_RGB};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    char *encoded = must_allocate(size);
    bool ok = png_image_write_to_memory(&image, encoded, &size, 0, rgb, 0, NULL) ||
              FAIL(error, "cannot encode the picture: %s", image.message);
    if (ok) {
        put_bytes(writer, encoded, SIGNED_AT);
        put_bytes(writer, SIGNED, SIGNED_SIZE);
        put_bytes(writer, encoded + SIGNED_AT, size - SIGNED_AT);
    }
    free(encoded);
    return ok;
}

/* Colours that agree in their highest bits become the first of them, so flat areas stay true. */
static png_uint_32 find_palette(const uint8_t *rgb, size_t count, int bits, uint8_t *indices,
                                uint8_t palette[256][4]) {
    uint16_t *entries = must_allocate_zeros((size_t)1 << 3 * bits, sizeof *entries);
    png_uint_32 used = 0;
    for (size_t i = 0; i < count && used <= 256; i++, rgb += 3) {
        int drop = 8 - bits;
        uint16_t *entry =
            &entries[(rgb[0] >> drop << bits | rgb[1] >> drop) << bits | rgb[2] >> drop];
        if (!*entry && (*entry = (uint16_t)++used) <= 256)
            memcpy(palette[used - 1], rgb, 3);
        indices[i] = (uint8_t)(*entry - 1);
    }
    free(entries);
    return used;
}

bool png_of_few_colours(Bytes *png, const uint8_t *rgb, int w, int h, bool black_is_clear) {
    size_t count = (size_t)w * (size_t)h;
    uint8_t *indices = must_allocate(count);
    uint8_t palette[256][4];
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)w,
                       .height = (png_uint_32)h,
                       .format = PNG_FORMAT_RGBA_COLORMAP};
    for (int bits = 5;
         (image.colormap_entries = find_palette(rgb, count, bits, indices, palette)) > 256;)
        bits--;
    for (png_uint_32 i = 0; i < image.colormap_entries; i++)
        palette[i][3] =
            black_is_clear && !(palette[i][0] | palette[i][1] | palette[i][2]) ? 0 : 255;
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    LIST_RESERVE(png, size);
    bool ok =
        png_image_write_to_memory(&image, png->items + png->count, &size, 0, indices, 0, palette);
    png->count += ok ? size : 0;
    free(indices);
    return ok;
}
