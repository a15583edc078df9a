/* Scenes, and the same bytes as a rules file. */
#include "check/scenes.h"
#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *file = fuzz_file(data, size);
    Run run = fuzz_run_begin();
    scenes_check(&run, &(SceneRequest){.files = &file, .file_count = 1});
    scenes_check(&run, &(SceneRequest){(const char *[]){"../yard.json"}, 1, NULL, 0, &file, 1});
    fuzz_run_end(&run);
    return 0;
}
