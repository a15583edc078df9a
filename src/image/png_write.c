#include "image/png_write.h"

#include "base/memory.h"

#include <png.h>

bool put_png(Writer *writer, const uint8_t *rgb, int w, int h, Error *error) {
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)w,
                       .height = (png_uint_32)h,
                       .format = PNG_FORMAT_RGB};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    void *encoded = must_allocate(size);
    bool ok = png_image_write_to_memory(&image, encoded, &size, 0, rgb, 0, NULL) ||
              FAIL(error, "cannot encode the picture: %s", image.message);
    if (ok)
        put_bytes(writer, encoded, size);
    free(encoded);
    return ok;
}
