/* Fuzz targets run in testdata/maps, so that the files that an input names can be real. */
#pragma once

#include "command/command.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* The path of a file that holds these bytes, until the next call. */
const char *fuzz_file(const uint8_t *data, size_t size);

/* A run whose records go through every report format, and then nowhere. */
Run fuzz_run_begin(void);
void fuzz_run_end(Run *run);

#define STRINGS(...)                                                                               \
    { (const char *[]){__VA_ARGS__}, COUNT_OF(((const char *[]){__VA_ARGS__})), 0 }
