#include "command/command.h"

#include "base/path.h"
#include "base/walk.h"

const Command *const COMMANDS[] = {&PAIRS_COMMAND, &BATCH_COMMAND, &SCENE_COMMAND, &INFO_COMMAND,
                                   NULL};

Strings find_sprites(Run *run, const Strings *operands, Arena *arena) {
    Strings sprites = {0};
    for (size_t i = 0; i < operands->count; i++) {
        const char *operand = operands->items[i];
        if (system_look(operand, &(FileStamp){0}) != FILE_FOLDER) {
            LIST_ADD(&sprites, operand);
            continue;
        }
        Strings paths = {0};
        Error error;
        size_t before = sprites.count;
        bool ok = folder_walk(operand, arena, &paths, &error);
        for (size_t k = 0; ok && k < paths.count; k++)
            if (path_ends_in(paths.items[k], IMAGE_ENDINGS))
                LIST_ADD(&sprites, paths.items[k]);
        if (!ok || (sprites.count == before &&
                    !FAIL(&error, "%s: there is no image in this folder", operand)))
            run_emit_error(run, &error, NULL);
        free(paths.items);
    }
    return sprites;
}

void commands_append(Error *error) {
    for (size_t i = 1; COMMANDS[i]; i++)
        error_append(error, "%s%s",
                     i == 1            ? ""
                     : COMMANDS[i + 1] ? ", "
                                       : " and ",
                     COMMANDS[i]->name);
}
