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
