/* Atlases of every format, with their frames chosen and cut. */
#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *file = fuzz_file(data, size);
    Arena arena = {0};
    const char *sprites[] = {file, arena_format(&arena, "%s#tag:run", file),
                             arena_format(&arena, "%s#f*@crop=2x2+1+1", file)};
    Run run = fuzz_run_begin();
    run.cache.settings.extras.firm = run.cache.settings.lockstep = true;
    INFO_COMMAND.run(&run, &(Request){.operands = {sprites, COUNT_OF(sprites), 0}});
    fuzz_run_end(&run);
    arena_free(&arena);
    return 0;
}
