/* The lines of a stream, in bounded memory. Only line_buffer_fill ever waits. */
#pragma once

#include "base/input.h"

enum { MAX_ROW_SIZE = 1 << 20 };

#define FAIL_ROW_TOO_LONG(error) FAIL(error, "the row is past the limit of 1 MiB")

typedef struct LineBuffer {
    Input *input;
    Bytes bytes;
    size_t start, searched; /* of the next line, and how far it is known to go on */
    long number;            /* of the last line taken */
    char ending;            /* 0 until the first is seen */
    bool begun, ended, skipping;
} LineBuffer;

typedef enum Progress {
    PROGRESS_READY,
    PROGRESS_BAD,     /* this one is an error, but more may follow */
    PROGRESS_STARVED, /* fill the buffer and ask again */
    PROGRESS_ENDED,
    PROGRESS_FAILED, /* nothing more can be read */
} Progress;

/* The line, without its CRs, may be changed, and lasts until the next fill. */
Progress line_buffer_take(LineBuffer *buffer, char **line, size_t *length, Error *error);
bool line_buffer_fill(LineBuffer *buffer, Error *error);
