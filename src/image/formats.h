/* One decoder for each format. All but the PNG one get a loaded input. */
#pragma once

#include "image/sink.h"

bool decode_png(Input *input, Sink *sink, Error *error);
bool decode_gif(Input *input, Sink *sink, Error *error);
bool decode_webp(Input *input, Sink *sink, Error *error);
bool decode_bmp(Input *input, Sink *sink, Error *error);
bool decode_jpeg(Input *input, Sink *sink, Error *error);
bool decode_qoi(Input *input, Sink *sink, Error *error);
bool decode_tga(Input *input, Sink *sink, Error *error);

/* The run-length data of a BMP, whose palette has 256 entries of blue, green, red and a spare. */
bool bmp_put_runs(const uint8_t *data, size_t size, int depth, const uint8_t *palette, Sink *sink,
                  Error *error);

/* Writers that declare no alpha still fill the fourth byte with it, or else leave it 0. */
static inline bool any_fourth_byte(const uint8_t *pixels, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (pixels[4 * i + 3])
            return true;
    return false;
}

/* TGA has no signature. */
bool tga_header_is_plausible(const uint8_t *head, size_t size);
