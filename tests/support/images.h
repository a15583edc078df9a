/* Decoding bytes in memory, for the image tests and the fuzzers. */
#pragma once

#include "image/image.h"

bool decode_bytes(const uint8_t *bytes, size_t size, Extras extras, Image *image);
bool images_are_equal(const Image *a, const Image *b);

typedef enum FastPath { FAST_DECLINES, FAST_AGREES, FAST_DISAGREES } FastPath;

/* Whether the fast path takes the PNG, and if so whether libpng gives the same mask. */
FastPath compare_png_paths(const uint8_t *bytes, size_t size, uint8_t threshold);
