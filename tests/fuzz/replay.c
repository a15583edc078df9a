/* Runs a fuzz target on the files that are named, each whole and cut short. It must not crash. */
#include "fuzz/fuzz.h"

#include <stdio.h>

int main(int argc, char **argv) {
    enum { CUTS = 20 };
    for (int i = 1; i < argc; i++) {
        Input input;
        Error error;
        if (!input_open(&input, &(Files){0}, argv[i], INPUT_FILES_ONLY, &error) ||
            !input_load(&input, 1, &error)) {
            fprintf(stderr, "%s: %s\n", argv[i], error.message);
            return 1;
        }
        for (size_t part = 1; part <= CUTS; part++)
            LLVMFuzzerTestOneInput(input.data, input.size * part / CUTS);
        input_close(&input);
    }
    return argc < 2;
}
