/* Reading files. The caller adds the file's name to any error. */
#pragma once

#include "base/files.h"

#include <stdint.h>

typedef enum InputAccess {
    INPUT_FILES_ONLY,  /* named inside another file: a pipe is refused, not waited on */
    INPUT_STREAMS_TOO, /* typed by the user: a pipe will do, and "-" is stdin */
} InputAccess;

typedef struct Input {
    int descriptor;
    bool is_stream;
    FileStamp stamp;
    uint64_t taken; /* by input_read_next */
    size_t size;    /* of a stream: known once loaded */
    uint8_t *data;  /* NULL until loaded; a NUL follows it */
} Input;

/* After success, call input_close. */
bool input_open(Input *input, Files *files, const char *path, InputAccess access, Error *error);
void input_close(Input *input);

/* Takes all of it into memory, unless it holds more than `limit_mib` MiB. */
bool input_load(Input *input, size_t limit_mib, Error *error);
/* For a small file, one read is faster than reading it piece by piece. */
bool input_load_if_small(Input *input, Error *error);

/* Copies a part of a regular or loaded input. Past the end, it is cut short. */
bool input_read(const Input *input, size_t at, void *buffer, size_t size, Error *error);

enum { INPUT_HEAD_SIZE = 32 };

/* The first bytes of a regular or loaded input. Refuses an empty file and a Git LFS pointer. */
bool input_head(const Input *input, uint8_t head[INPUT_HEAD_SIZE], size_t *size, Error *error);

/* The next bytes that are there, waiting only if none is. Sets *size to 0 at the end. */
bool input_read_next(Input *input, void *buffer, size_t *size, Error *error);
bool input_would_wait(const Input *input);

#define FAIL_CUT_SHORT(error) FAIL(error, "the file is cut short")
