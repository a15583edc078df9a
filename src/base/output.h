/* A file that is written whole or not at all, and never over an input of the run. */
#pragma once

#include "base/memory.h"
#include "base/writer.h"

typedef struct Output {
    Writer *writer; /* NULL when not open */
    const char *name;
    const char *target; /* the name with its links followed */
    char *draft;        /* NULL for a device or a pipe, which is written directly */
    Arena arena;
} Output;

/* Call it before any input is opened. Errors name the file. */
bool output_open(Output *output, const char *path, Error *error);
/* Both of these close it. */
bool output_commit(Output *output, Error *error);
void output_discard(Output *output);
