#include "read/batch/lines.h"

#include "read/document.h"

#include <string.h>

bool line_buffer_fill(LineBuffer *buffer, Error *error) {
    Bytes *bytes = &buffer->bytes;
    size_t size = 1 << 16;
    LIST_RESERVE(bytes, size + 1);
    memmove(bytes->items, bytes->items + buffer->start, bytes->count - buffer->start);
    bytes->count -= buffer->start;
    buffer->start = 0;
    if (!input_read_next(buffer->input, bytes->items + bytes->count, &size, error))
        return false;
    bytes->count += size;
    bytes->items[bytes->count] = '\0';
    buffer->ended = !size;
    if (buffer->begun || (size && bytes->count < 3))
        return true;
    buffer->begun = true;
    return text_start(bytes->items, bytes->count, &buffer->start, error);
}

/* Lines end in CR alone only when a whole row's worth, or the whole file, has no LF. */
static char *find_ending(LineBuffer *buffer, char *text, size_t size) {
    char *end = memchr(text + buffer->searched, buffer->ending ? buffer->ending : '\n',
                       size - buffer->searched);
    if (!end && !buffer->ending && (buffer->ended || size > MAX_ROW_SIZE))
        end = memchr(text, '\r', size);
    if (end)
        buffer->ending = *end;
    buffer->searched = end ? 0 : size;
    return end;
}

static size_t drop_returns(char *line, size_t length) {
    char *kept = memchr(line, '\r', length);
    if (!kept)
        return length;
    for (const char *at = kept; at < line + length; at++)
        if (*at != '\r')
            *kept++ = *at;
    return (size_t)(kept - line);
}

Progress line_buffer_take(LineBuffer *buffer, char **line, size_t *length, Error *error) {
    size_t size = buffer->bytes.count - buffer->start;
    if (!buffer->begun || !size)
        return buffer->ended ? PROGRESS_ENDED : PROGRESS_STARVED;
    *line = buffer->bytes.items + buffer->start;
    char *end = find_ending(buffer, *line, size);
    if (!end && !buffer->ended && size <= MAX_ROW_SIZE + 1)
        return PROGRESS_STARVED;
    buffer->start += end ? (size_t)(end - *line) + 1 : size;
    buffer->searched = 0;
    bool is_remainder = buffer->skipping;
    buffer->skipping = !end;
    if (is_remainder)
        return line_buffer_take(buffer, line, length, error);
    buffer->number++;
    size_t raw_length = end ? (size_t)(end - *line) : size;
    *length = drop_returns(*line, raw_length);
    (*line)[*length] = '\0';
    bool ok = ((*length <= MAX_ROW_SIZE && (end || buffer->ended)) || FAIL_ROW_TOO_LONG(error)) &&
              (!memchr(*line, '\0', *length) || FAIL(error, "the row holds a NUL byte"));
    return ok ? PROGRESS_READY : PROGRESS_BAD;
}
