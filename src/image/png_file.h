/*
 * A PNG is read in two steps. First its chunks are verified and listed, since libpng lets a
 * damaged tRNS pass and knows no animation. Then each frame's data is decoded.
 */
#pragma once

#include "image/compositor.h"

enum { PNG_GREY = 0, PNG_RGB = 2, PNG_INDEXED = 3, PNG_GREY_ALPHA = 4, PNG_RGBA = 6 };
enum { PNG_IHDR_SIZE = 13 };

extern const uint8_t PNG_SIGNATURE[8];

/* The compressed bytes of one IDAT or fdAT chunk. */
typedef struct PngPiece {
    size_t at;
    uint32_t size;
} PngPiece;

typedef struct PngFrame {
    Patch patch;
    size_t first_piece, piece_count;
    bool hidden; /* the default image of an animation that does not include it */
} PngFrame;

typedef struct PngFile {
    const Input *input;
    uint8_t header[PNG_IHDR_SIZE];
    uint32_t w, h;
    int depth, colour_type;
    bool interlaced;
    uint8_t palette[256][4];
    uint32_t palette_size;
    uint8_t clear_colour[6]; /* the tRNS of a grey or RGB image */
    uint32_t clear_colour_size;
    uint32_t animation_frames; /* 0 for a still image */
    LIST(PngPiece) pieces;
    LIST(PngFrame) frames;
} PngFile;

/* Free the file after a failure too. */
bool png_file_read(PngFile *file, const Input *input, Error *error);
void png_file_free(PngFile *file);

/* Any frame of any PNG, through libpng. With no `put`, it is only verified. */
bool png_frame_decode(const PngFile *file, const PngFrame *frame, PutPixels *put, void *target,
                      Error *error);

/*
 * The common still PNG, several times faster. False hands the file over to png_frame_decode, which
 * writes every row again and is the judge of what is damaged.
 */
bool png_try_fast_decode(const PngFile *file, Sink *sink);

#define FAIL_DAMAGED_PNG(error, ...) FAIL(error, "damaged PNG: " __VA_ARGS__)
