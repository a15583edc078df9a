#pragma once

#include "base/output.h"

/* Writes 8-bit RGB pixels as a PNG. */
bool put_png(Writer *writer, const uint8_t *rgb, int w, int h, Error *error);
/* Adds a much smaller PNG of at most 256 colours, for a page. False without memory. */
bool png_of_few_colours(Bytes *png, const uint8_t *rgb, int w, int h, bool black_is_clear);
/* A PNG that put_png wrote. */
extern const OutputKind PICTURE_OUTPUT;
