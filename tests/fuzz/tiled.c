/* Maps in both syntaxes, and the same bytes as a tileset and as a template. */
#include "fuzz/fuzz.h"
#include "level/tiled/tileset.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *file = fuzz_file(data, size);
    Run run = fuzz_run_begin();
    SCENE_COMMAND.run(&run, &(Request){STRINGS(file), .between = STRINGS("*/*", "*")});

    Library library = {.files = run.files};
    Error error;
    Element *map = element_add(&library.arena, NULL, "map");
    element_set(&library.arena, element_add(&library.arena, map, "tileset"), "source", file);
    library_read_tilesets(&library, &library, map, "map", &(Tilesets){0}, &error);
    library_template(&library, file, "map", &error);
    library_clear(&library);
    fuzz_run_end(&run);
    return 0;
}
