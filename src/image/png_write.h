#pragma once

#include "base/output.h"

/* Writes 8-bit RGB pixels as a PNG. */
bool put_png(Writer *writer, const uint8_t *rgb, int w, int h, Error *error);
/* A PNG that put_png wrote. */
extern const OutputKind PICTURE_OUTPUT;
