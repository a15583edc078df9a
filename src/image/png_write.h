#pragma once

#include "base/writer.h"

/* Writes 8-bit RGB pixels as a PNG. */
bool put_png(Writer *writer, const uint8_t *rgb, int w, int h, Error *error);
/* Whether these first bytes of a file are of a PNG that put_png wrote. */
bool is_our_png(const uint8_t *bytes, size_t size);
