/* GameMaker projects. The first byte chooses the file of testdata/gamemaker that the
 * rest replaces. */
#include "base/input.h"
#include "fuzz/fuzz.h"

#include <stdio.h>

#define IN_THE_PROJECT "../gamemaker/"

static const char *const FILES[] = {
    IN_THE_PROJECT "rooms/rHall/rHall.yy",
    IN_THE_PROJECT "rooms/rHall/InstanceCreationCode_inst_door.gml",
    IN_THE_PROJECT "sprites/sHero/sHero.yy",
    IN_THE_PROJECT "objects/oHero/oHero.yy",
    IN_THE_PROJECT "tilesets/tsStone/tsStone.yy",
    IN_THE_PROJECT "game.yyp",
};

static void save(const char *path, const uint8_t *data, size_t size) {
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(data, 1, size, file) != size || fclose(file))
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *path = FILES[size ? *data % COUNT_OF(FILES) : 0];
    Input original;
    Error error;
    if (!input_open(&original, &(Files){0}, path, INPUT_FILES_ONLY, &error) ||
        !input_load(&original, 1, &error))
        abort();
    save(path, data + (size > 0), size - (size > 0));
    fuzz_level(IN_THE_PROJECT "game.yyp");
    if (path == FILES[2])
        fuzz_frames(path, (const char *[]){"", "#mask", "#mask:1"});
    save(path, original.data, original.size);
    input_close(&original);
    return 0;
}
