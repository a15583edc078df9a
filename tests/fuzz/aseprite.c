/* Aseprite's own files: whole, by layer and tag, and by slice. */
#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_frames(fuzz_file(data, size), (const char *[]){"", "#tag:run@layers=*+!b*", "@slice=*"});
    return 0;
}
