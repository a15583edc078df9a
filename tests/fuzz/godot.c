/* Godot scenes. */
#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_level(fuzz_file(data, size));
    return 0;
}
