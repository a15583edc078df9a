/* Scenes, and the same bytes as a rules file. */
#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *file = fuzz_file(data, size);
    Run run = fuzz_run_begin();
    SCENE_COMMAND.run(&run, &(Request){.operands = STRINGS(file)});
    SCENE_COMMAND.run(&run, &(Request){STRINGS("../yard.json"), .rule_files = STRINGS(file)});
    fuzz_run_end(&run);
    return 0;
}
