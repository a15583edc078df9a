/* Atlases of every format, with their frames chosen and cut. */
#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_frames(fuzz_file(data, size),
                (const char *[]){"#f*@crop=2x2+1+1", "#tag:run@slice=*", ""});
    return 0;
}
