/* Times PNG file to mask by the fast path and by libpng. Prints both, in ns for a file. */
#include "base/system.h"
#include "image/png_file.h"

#include <stdio.h>

enum { ROUNDS = 15 };

/* NULL if this way does not take the file. */
static SpritehitMask *decode(const char *path, bool fast) {
    Error error;
    Input input;
    if (!input_open(&input, &(Files){0}, path, INPUT_FILES_ONLY, &error))
        return NULL;
    PngFile file = {0};
    Image image = {0};
    Sink sink = {.image = &image};
    SpritehitMask *mask = NULL;
    if (input_load(&input, IMAGE_FILE_LIMIT_MIB, &error) && png_file_read(&file, &input, &error) &&
        sink_begin(&sink, file.w, file.h, 1, &error) &&
        (fast ? png_try_fast_decode(&file, &sink)
              : png_frame_decode(&file, file.frames.items, sink_put, &sink, &error)) &&
        sink_end_frame(&sink, &error)) {
        mask = image.frames.items[0].mask;
        image.frames.items[0].mask = NULL;
    }
    image_free(&image);
    sink_free(&sink);
    png_file_free(&file);
    input_close(&input);
    return mask;
}

static uint64_t fastest_ns(const char *path, bool fast) {
    uint64_t fastest = UINT64_MAX;
    for (int round = 0; round < ROUNDS; round++) {
        uint64_t start = system_nanoseconds();
        spritehit_mask_free(decode(path, fast));
        uint64_t elapsed = system_nanoseconds() - start;
        fastest = elapsed < fastest ? elapsed : fastest;
    }
    return fastest;
}

static bool are_equal(const SpritehitMask *a, const SpritehitMask *b) {
    return b && spritehit_mask_count(a) == spritehit_mask_count(b) &&
           spritehit_masks_overlap_area(a, b, 0, 0) == spritehit_mask_count(a);
}

int main(int argc, char **argv) {
    uint64_t totals[2] = {0};
    uint64_t files = 0;
    for (int i = 1; i < argc; i++) {
        SpritehitMask *fast = decode(argv[i], true);
        SpritehitMask *slow = decode(argv[i], false);
        bool taken = fast;
        bool wrong = fast && !are_equal(fast, slow);
        spritehit_mask_free(fast);
        spritehit_mask_free(slow);
        if (wrong) {
            fprintf(stderr, "%s: the two masks differ\n", argv[i]);
            return 1;
        }
        for (int way = 0; taken && way < 2; way++)
            totals[way] += fastest_ns(argv[i], !way);
        files += taken;
    }
    if (!files)
        return 1;
    printf("%.0f %.0f\n", (double)totals[0] / (double)files, (double)totals[1] / (double)files);
    return 0;
}
