/*
 * What the other images in a file's folder are like. Of a large folder only some are looked at, and
 * always the same ones. An image that cannot be read has no say.
 */
#pragma once

#include "base/table.h"
#include "image/image.h"

/* To start, zero it. It remembers each folder that it has been asked about. */
typedef struct Neighbours {
    Table folders;
    Arena arena;
} Neighbours;

void neighbours_free(Neighbours *neighbours);

/* The cell of this sheet of the file, which has its firm mask; or 0 by 0 if it is to stay whole. */
SpritehitPixel neighbours_guess_grid(Neighbours *neighbours, const char *path, const Sheet *sheet,
                                     Solidity solidity);
/* The size that nearly all the images have, or 0 by 0 if there is none. */
SpritehitPixel neighbours_usual_size(Neighbours *neighbours, const char *path);
/* The share of the other images that have a clear pixel. */
double neighbours_share_transparent(Neighbours *neighbours, const char *path);
