#pragma once

#include "base/writer.h"
#include "picture/canvas.h"

/* Draws a canvas in a terminal, two pixels to a character. Without colour, # is a marked one. */
void put_blocks(Writer *out, const Canvas *canvas, bool colour);
