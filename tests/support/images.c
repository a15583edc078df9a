#include "support/images.h"

#include "image/png_file.h"

#include <string.h>

/* A block of just the right size, so that a sanitizer sees any read past the end. */
static Input input_of(const uint8_t *bytes, size_t size) {
    Input input = {.descriptor = -1, .size = size, .data = must_allocate_zeros(size + 1, 1)};
    if (size)
        memcpy(input.data, bytes, size);
    return input;
}

bool decode_bytes(const uint8_t *bytes, size_t size, Extras extras, Image *image) {
    Input input = input_of(bytes, size);
    Error error;
    bool ok = image_decode(&input, (Solidity){0}, extras, image, &error);
    input_close(&input);
    return ok;
}

bool images_are_equal(const Image *a, const Image *b) {
    bool equal = a->w == b->w && a->h == b->h && a->frames.count == b->frames.count;
    for (size_t i = 0; equal && i < a->frames.count; i++) {
        const SpritehitMask *first = a->frames.items[i].mask;
        const SpritehitMask *second = b->frames.items[i].mask;
        equal = spritehit_mask_count(first) == spritehit_mask_count(second) &&
                spritehit_masks_overlap_area(first, second, 0, 0) == spritehit_mask_count(first);
    }
    return equal;
}

static bool decode_one_way(const PngFile *file, bool fast, uint8_t threshold, Image *image) {
    Error error;
    Sink sink = {.solidity.threshold = threshold, .image = image};
    bool ok = sink_begin(&sink, file->w, file->h, 1, &error) &&
              (fast ? png_try_fast_decode(file, &sink)
                    : png_frame_decode(file, file->frames.items, sink_put, &sink, &error)) &&
              sink_end_frame(&sink, &error);
    sink_free(&sink);
    return ok;
}

FastPath compare_png_paths(const uint8_t *bytes, size_t size, uint8_t threshold) {
    Input input = input_of(bytes, size);
    PngFile file;
    Error error;
    Image fast = {0};
    Image slow = {0};
    FastPath outcome = FAST_DECLINES;
    if (png_file_read(&file, &input, &error) && !file.animation_frames &&
        decode_one_way(&file, true, threshold, &fast))
        outcome = decode_one_way(&file, false, threshold, &slow) && images_are_equal(&fast, &slow)
                      ? FAST_AGREES
                      : FAST_DISAGREES;
    image_free(&fast);
    image_free(&slow);
    png_file_free(&file);
    input_close(&input);
    return outcome;
}
