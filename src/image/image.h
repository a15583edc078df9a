/* From an image file to the masks of its frames. */
#pragma once

#include "base/input.h"

#include <spritehit/spritehit.h>

enum { MAX_PIXELS_OF_ALL_FRAMES = 1 << 30 };
enum { IMAGE_FILE_LIMIT_MIB = 2047 }; /* more than any image within the limits needs */
enum { FAINT_ALPHA = 16 };            /* at or below this, a solid pixel is hard to see */

enum { HAZY_ALPHA = 32 }; /* at or below this, even a whole area of them is */

/* Of the files that a folder of art stands for. */
#define IMAGE_ENDINGS ".png .apng .gif .webp .bmp .tga .jpg .jpeg .qoi .aseprite .ase"

/* Which pixels are solid. It has no padding, so it can be part of a key. */
typedef struct Solidity {
    uint8_t threshold;
    bool keyed;
    uint8_t key[3];
    bool
        as_stored; /* as level editors take an image: not turned, and only its first frame counts */
} Solidity;

/* What to keep beside the masks. */
typedef struct Extras {
    bool firm, distinct, colours; /* the second only with the first */
} Extras;

/* One picture of a file: the whole of a still image, or a frame of an animation. */
typedef struct Sheet {
    int w, h;
    SpritehitMask *mask;
    SpritehitMask *firm;     /* the solid pixels that are not faint */
    SpritehitMask *distinct; /* those that are not hazy; NULL too if that is all the firm ones */
    uint8_t *rgba;           /* NULL too when the image is too large to keep its colours */
    uint64_t digest;         /* of those colours, once an asset has the sheet */
} Sheet;

typedef struct Image {
    int w, h;
    LIST(Sheet) frames;
} Image;

/* Whether these first bytes of a file start an image, in a format that is read or not. */
bool image_recognised(const uint8_t *head, size_t size);

/* Reads and verifies the whole file. A stream must be loaded. On failure the image is empty. */
bool image_decode(Input *input, Solidity solidity, Extras extras, Image *image, Error *error);
/* Gives its size, as a level editor takes it, and no frames. */
bool image_measure(Input *input, Image *image, Error *error);
void image_free(Image *image);

size_t sheet_bytes(const Sheet *sheet);
void sheet_free(Sheet *sheet);

/* The name of each format that this build reads; NULL after the last. */
const char *image_format_name(size_t index);
