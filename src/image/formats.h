/* One decoder for each format. All but the PNG one get a loaded input. */
#pragma once

#include "image/sink.h"

bool decode_png(Input *input, Sink *sink, Error *error);
bool decode_gif(Input *input, Sink *sink, Error *error);
bool decode_webp(Input *input, Sink *sink, Error *error);
bool decode_bmp(Input *input, Sink *sink, Error *error);
bool decode_jpeg(Input *input, Sink *sink, Error *error);
bool decode_tga(Input *input, Sink *sink, Error *error);

/* TGA has no signature. */
bool tga_header_is_plausible(const uint8_t *head, size_t size);
