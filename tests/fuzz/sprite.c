/* Sprite text, against a ring that stays put. */
#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Bytes text = {0};
    bytes_append(&text, data, size);
    Run run = fuzz_run_begin();
    run.settings.steps = size % 2 ? 9 : -1;
    run.settings.question.query.clearance = size % 3 ? 0 : 5;
    /* Typed sprites may be stdin or a pipe, and would be waited on. */
    if (text.items[0] != '-' && text.items[0] != '/')
        PAIRS_COMMAND.run(&run, &(Request){.operands = STRINGS(text.items, "../ring.png")});
    fuzz_run_end(&run);
    free(text.items);
    return 0;
}
