/* Fuzz targets run in testdata/maps, so that the files that an input names can be real. */
#pragma once

#include "command/command.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* The path of a file that holds these bytes, until the next call. */
const char *fuzz_file(const uint8_t *data, size_t size);

/* A run whose records go through every report format, and then nowhere. */
Run fuzz_run_begin(void);
void fuzz_run_end(Run *run);

/* Describes the frames of the file, with each of these after its name. */
void fuzz_frames(const char *file, const char *const endings[3]);

/* Checks the art of a level against its shapes. */
void fuzz_level(const char *file);

#define STRINGS(...)                                                                               \
    { (const char *[]){__VA_ARGS__}, COUNT_OF(((const char *[]){__VA_ARGS__})), 0 }
