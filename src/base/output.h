/* A file that is written whole or not at all, and only over one of its own kind. */
#pragma once

#include "base/files.h"
#include "base/writer.h"

enum { GLIMPSE_SIZE = 1 << 16 };

/* The two ends of a file, each of up to GLIMPSE_SIZE bytes and followed by a NUL. */
typedef struct Glimpse {
    const char *head, *tail;
    size_t size;
} Glimpse;

typedef struct OutputKind {
    const char *name;
    bool (*is_one)(const Glimpse *file);
    /* For a file that is read after output_open and written anew: a second run waits there until
       the first has closed it, and one that finds it changed in spite of that is refused. */
    bool is_exclusive;
} OutputKind;

/* It must not move while it is open. */
typedef struct Output {
    Writer *writer; /* NULL when not open */
    const char *name;
    const char *target; /* the name with its links followed */
    Unfinished draft;   /* without a path for a device or a pipe, which is written directly */
    bool forced;        /* it will replace a file of another kind */
    bool is_exclusive, has_claim;
    int claim;
    FileStamp original; /* of an exclusive one's target, when it was opened */
    const Files *files;
    Arena arena;
} Output;

/* Call it before any input is opened. Errors name the file. */
bool output_open(Output *output, Files *files, const char *path, OutputKind kind, bool force,
                 Error *error);
/* Both of these close it. Only a run without errors is sure to have met all its inputs. */
bool output_commit(Output *output, bool had_errors, Error *error);
void output_discard(Output *output);
