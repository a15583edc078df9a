/* Turns pixels into mask bits as a decoder produces them, so that no image is held whole. */
#pragma once

#include "core/inner.h"
#include "image/image.h"

/* RGBA pixels of one row, which belong at x, x + step, and so on. */
typedef struct PixelRun {
    const uint8_t *rgba;
    int x, y, step, count;
} PixelRun;

typedef void PutPixels(void *target, const PixelRun *run);

typedef struct Sink {
    Solidity solidity;
    Extras extras;
    Image *image;
    bool only_measures;             /* so sink_begin sets the image's size, and then fails */
    bool is_of_one_frame;           /* so the sheet can take over its colours */
    ShBitmap solid, firm, distinct; /* the last two have no words unless they are wanted */
    uint8_t *rgba;
} Sink;

/* Refuses a size past the limits. Takes no memory. */
bool image_size_check(int64_t w, int64_t h, int64_t frames, Error *error);

/* Checks the size, too. Then, for each frame, put all its pixels and end it. */
bool sink_begin(Sink *sink, int64_t w, int64_t h, int64_t frames, Error *error);
void sink_put(void *target, const PixelRun *run); /* the target is a Sink */
bool sink_end_frame(Sink *sink, Error *error);
/* Puts a whole frame and ends it. */
bool sink_put_frame(Sink *sink, const uint8_t *rgba, Error *error);
void sink_free(Sink *sink);

/* When this holds, a decoder may put rows of alpha alone. */
bool sink_needs_only_alpha(const Sink *sink);
void sink_put_alpha(Sink *sink, int y, const uint8_t *alpha);
