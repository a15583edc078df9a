#include "image/sink.h"

#include "core/inner.h"

#include <inttypes.h>
#include <string.h>

enum { MAX_PIXELS_IN_COLOUR = 1 << 26 };

bool image_size_check(int64_t w, int64_t h, int64_t frames, Error *error) {
    if (w < 1 || h < 1 || frames < 1)
        return FAIL(error, "the image has no pixels");
    if (!sh_size_allowed(w, h))
        return FAIL(error,
                    "%" PRId64 "x%" PRId64
                    " is past the limit of 32,767 pixels a side and 2^28 in all",
                    w, h);
    if (w * h * frames > MAX_PIXELS_OF_ALL_FRAMES)
        return FAIL(error,
                    "%" PRId64 " frames of %" PRId64 "x%" PRId64
                    " are past the limit of 2^30 pixels",
                    frames, w, h);
    return true;
}

static size_t rgba_size(const Image *image) {
    return (size_t)image->w * (size_t)image->h * 4;
}

bool sink_begin(Sink *sink, int64_t w, int64_t h, int64_t frames, Error *error) {
    if (!image_size_check(w, h, frames, error))
        return false;
    Image *image = sink->image;
    image->w = (int)w;
    image->h = (int)h;
    if (sink->only_measures)
        return false;
    sink->is_of_one_frame = frames == 1;
    sink->extras.colours = sink->extras.colours && w * h * frames <= MAX_PIXELS_IN_COLOUR;
    if (sink->extras.colours)
        sink->rgba = calloc(1, rgba_size(image));
    return (sh_bitmap_init(&sink->solid, image->w, image->h) &&
            (!sink->extras.firm || sh_bitmap_init(&sink->firm, image->w, image->h)) &&
            (!sink->extras.distinct || sh_bitmap_init(&sink->distinct, image->w, image->h)) &&
            (!sink->extras.colours || sink->rgba)) ||
           FAIL_NO_MEMORY(error);
}

static uint8_t at_least(const Sink *sink, uint8_t alpha) {
    return sink->solidity.threshold > alpha ? sink->solidity.threshold : alpha;
}

static void put_bits(ShBitmap *bitmap, const Solidity *solidity, uint8_t threshold,
                     const PixelRun *run) {
    uint64_t *row = sh_bitmap_row(bitmap, run->y);
    if (!solidity->keyed && run->count == bitmap->w) {
        sh_bitmap_put_rgba(bitmap, run->y, run->rgba, threshold);
        return;
    }
    const uint8_t *pixel = run->rgba;
    for (int i = 0, x = run->x; i < run->count; i++, x += run->step, pixel += 4) {
        bool solid = pixel[3] > threshold && !(solidity->keyed && !memcmp(pixel, solidity->key, 3));
        row[x / 64] = (row[x / 64] & ~(UINT64_C(1) << x % 64)) | (uint64_t)solid << x % 64;
    }
}

void sink_put(void *target, const PixelRun *run) {
    Sink *sink = target;
    put_bits(&sink->solid, &sink->solidity, sink->solidity.threshold, run);
    if (sink->extras.firm)
        put_bits(&sink->firm, &sink->solidity, at_least(sink, FAINT_ALPHA), run);
    if (sink->extras.distinct)
        put_bits(&sink->distinct, &sink->solidity, at_least(sink, HAZY_ALPHA), run);
    ptrdiff_t together = run->step == 1 ? run->count : 1;
    for (ptrdiff_t i = 0; sink->rgba && i < run->count; i += together)
        memcpy(sink->rgba + ((ptrdiff_t)run->y * sink->image->w + run->x + i * run->step) * 4,
               run->rgba + i * 4, (size_t)together * 4);
}

bool sink_needs_only_alpha(const Sink *sink) {
    return !sink->solidity.keyed && !sink->extras.colours;
}

void sink_put_alpha(Sink *sink, int y, const uint8_t *alpha) {
    sh_bitmap_put_alpha(&sink->solid, y, alpha, sink->solidity.threshold);
    if (sink->extras.firm)
        sh_bitmap_put_alpha(&sink->firm, y, alpha, at_least(sink, FAINT_ALPHA));
    if (sink->extras.distinct)
        sh_bitmap_put_alpha(&sink->distinct, y, alpha, at_least(sink, HAZY_ALPHA));
}

static SpritehitMask *mask_of(const ShBitmap *bitmap) {
    return sh_mask_from_bitmap(bitmap, (SpritehitPixel){0}, bitmap->w, bitmap->h);
}

bool sink_end_frame(Sink *sink, Error *error) {
    Sheet frame = {sink->image->w, sink->image->h, .mask = mask_of(&sink->solid)};
    if (sink->extras.firm)
        frame.firm = mask_of(&sink->firm);
    bool needs_distinct = sink->extras.distinct &&
                          memcmp(sink->distinct.words, sink->firm.words,
                                 (size_t)(sink->firm.pitch * sink->firm.h) * sizeof(uint64_t)) != 0;
    if (needs_distinct)
        frame.distinct = mask_of(&sink->distinct);
    if (sink->is_of_one_frame) {
        frame.rgba = sink->rgba;
        sink->rgba = NULL;
    }
    if (sink->rgba && (frame.rgba = malloc(rgba_size(sink->image))))
        memcpy(frame.rgba, sink->rgba, rgba_size(sink->image));
    LIST_ADD(&sink->image->frames, frame);
    return (frame.mask && (frame.firm || !sink->extras.firm) &&
            (frame.distinct || !needs_distinct) && (frame.rgba || !sink->rgba)) ||
           FAIL_NO_MEMORY(error);
}

bool sink_put_frame(Sink *sink, const uint8_t *rgba, Error *error) {
    int w = sink->image->w;
    for (int y = 0; y < sink->image->h; y++)
        sink_put(sink, &(PixelRun){rgba + (ptrdiff_t)y * w * 4, 0, y, 1, w});
    return sink_end_frame(sink, error);
}

void sink_free(Sink *sink) {
    sh_bitmap_free(&sink->solid);
    sh_bitmap_free(&sink->firm);
    sh_bitmap_free(&sink->distinct);
    free(sink->rgba);
}
