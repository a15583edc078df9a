/* Buffered output that remembers its first failure, so that callers need check only at the end. */
#pragma once

#include "base/error.h"

#include <stdint.h>
#include <string.h>

enum { WRITER_BUFFER_SIZE = 1 << 16 };

typedef struct Writer {
    int descriptor;
    int failure; /* an errno value */
    size_t used;
    char buffer[WRITER_BUFFER_SIZE];
} Writer;

/* The caller frees it, and owns the descriptor. */
Writer *writer_new(int descriptor);
/* False if this or any earlier write failed. */
bool writer_flush(Writer *writer);
void writer_put_large(Writer *writer, const char *bytes, size_t size);

/* Where this many bytes, a small number, can be written. Then advance past those that count. */
static inline char *writer_room(Writer *writer, size_t size) {
    if (size > WRITER_BUFFER_SIZE - writer->used)
        writer_flush(writer);
    return writer->buffer + writer->used;
}

static inline void writer_advance(Writer *writer, const char *end) {
    writer->used = (size_t)(end - writer->buffer);
}

static inline void put_bytes(Writer *writer, const void *bytes, size_t size) {
    if (size > WRITER_BUFFER_SIZE - writer->used) {
        writer_put_large(writer, bytes, size);
        return;
    }
    memcpy(writer->buffer + writer->used, bytes, size);
    writer->used += size;
}

static inline void put_text(Writer *writer, const char *text) {
    put_bytes(writer, text, strlen(text));
}

enum { INTEGER_ROOM = 24 };

/* Returns where it ends. */
char *format_integer(char *at, int64_t value);
void put_integer(Writer *writer, int64_t value);
/* To nine decimals, without trailing zeros. */
void put_real(Writer *writer, double value);
/* For short text of our own; it is cut at 511 bytes. */
void put_format(Writer *writer, const char *format, ...) PRINTF_LIKE(2);

/* A writer into a file without a name, for output that must wait. NULL on failure. */
Writer *spool_new(void);
/* Moves what it holds to `into`, which also takes over any failure, and frees it. */
void spool_finish(Writer *spool, Writer *into);
