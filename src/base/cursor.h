/* Reads little-endian binary data. Past its end it gives zeros, and remembers that. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Cursor {
    const uint8_t *at;
    size_t left;
    bool overran;
} Cursor;

/* Passes these bytes, and gives a cursor over them alone. */
static inline Cursor cursor_part(Cursor *cursor, size_t size) {
    cursor->overran |= size > cursor->left;
    Cursor part = {cursor->at, cursor->overran ? 0 : size, false};
    cursor->at += part.left;
    cursor->left -= part.left;
    return part;
}

/* An unsigned number of up to 4 bytes. */
static inline uint32_t cursor_take(Cursor *cursor, size_t size) {
    Cursor part = cursor_part(cursor, size);
    uint32_t value = 0;
    for (size_t i = 0; i < part.left; i++)
        value |= (uint32_t)part.at[i] << 8 * i;
    return value;
}
