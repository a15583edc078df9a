/* Batch rows, in each syntax. */
#include "read/batch/rows.h"
#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *file = fuzz_file(data, size);
    Run run = fuzz_run_begin();
    for (RowSyntax syntax = 0; syntax < SYNTAX_COUNT; syntax++)
        BATCH_COMMAND.run(&run, &(Request){STRINGS(file), .root = "..", .syntax = (int)syntax});
    fuzz_run_end(&run);
    return 0;
}
