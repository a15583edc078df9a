/* A damaged file gives an error or the intact file's masks, and never others. */
#include "support/images.h"
#include "support/testing.h"

typedef struct Sample {
    Input input;
    Image intact;
} Sample;

static Sample load(const char *path) {
    Sample sample;
    Error error;
    HOLDS(input_open(&sample.input, &(Files){0}, path, INPUT_FILES_ONLY, &error) &&
          input_load(&sample.input, 1, &error));
    HOLDS(decode_bytes(sample.input.data, sample.input.size, (Extras){0}, &sample.intact));
    return sample;
}

static void expect_error_or_intact(const Sample *sample, size_t size, const char *path, size_t at) {
    Image image;
    if (decode_bytes(sample->input.data, size, (Extras){0}, &image) &&
        !images_are_equal(&image, &sample->intact))
        fail_msg("%s gives other masks when damaged at byte %zu", path, at);
    image_free(&image);
}

static void unload(Sample *sample) {
    input_close(&sample->input);
    image_free(&sample->intact);
}

TEST(a_file_cut_at_any_length) {
    static const char *const PATHS[] = {
        "coin.png",          "formats/coin-palette.png",
        "formats/walk.png",  "formats/coin.bmp",
        "formats/coin.tga",  "formats/coin-rle.tga",
        "formats/coin.jpg",  "formats/coin-progressive.jpg",
#ifdef HAVE_GIF
        "formats/walk.gif",
#endif
#ifdef HAVE_WEBP
        "formats/coin.webp", "formats/walk.webp",
#endif
    };
    for (size_t i = 0; i < COUNT_OF(PATHS); i++) {
        Sample sample = load(PATHS[i]);
        for (size_t size = 0; size < sample.input.size; size++)
            expect_error_or_intact(&sample, size, PATHS[i], size);
        unload(&sample);
    }
}

TEST(a_png_with_any_one_bit_flipped) {
    static const char *const PATHS[] = {"coin.png", "formats/coin-palette.png", "formats/walk.png"};
    for (size_t i = 0; i < COUNT_OF(PATHS); i++) {
        Sample sample = load(PATHS[i]);
        for (size_t bit = 0; bit < sample.input.size * 8; bit++) {
            sample.input.data[bit / 8] ^= 1 << bit % 8;
            expect_error_or_intact(&sample, sample.input.size, PATHS[i], bit / 8);
            sample.input.data[bit / 8] ^= 1 << bit % 8;
        }
        unload(&sample);
    }
}

RUN_TESTS(cmocka_unit_test(a_file_cut_at_any_length),
          cmocka_unit_test(a_png_with_any_one_bit_flipped))
