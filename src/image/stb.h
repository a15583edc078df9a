/* stb_image, built for BMP, TGA and JPEG alone. */
#pragma once

#include "base/input.h"

/* A file as stb_image is to see it: a header, often rewritten to steer it right, then the rest. */
typedef struct StbFile {
    const char *format;
    const uint8_t *header, *body;
    size_t header_size, body_size;
} StbFile;

/* The pixels, top row first, for free(); or NULL. Fails when stb_image reads past the end. */
uint8_t *stb_decode(StbFile file, int w, int h, int channels, Error *error);
