#include "command/command.h"

const Command *const COMMANDS[] = {&PAIRS_COMMAND,  &INIT_COMMAND,  &CHECK_COMMAND,
                                   &ACCEPT_COMMAND, &SCENE_COMMAND, &BATCH_COMMAND,
                                   &INFO_COMMAND,   &REACH_COMMAND, &OUTLINE_COMMAND,
                                   &LINT_COMMAND,   &DIFF_COMMAND,  NULL};

void commands_append(Error *error) {
    for (size_t i = 1; COMMANDS[i]; i++)
        error_append(error, "%s%s",
                     i == 1            ? ""
                     : COMMANDS[i + 1] ? ", "
                                       : " and ",
                     COMMANDS[i]->name);
}
