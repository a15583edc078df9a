#include "base/writer.h"

#include "base/byte_order.h"
#include "base/system.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>

Writer *writer_new(int descriptor) {
    /* Not zeroed, so that a short answer touches one page of the buffer. */
    Writer *writer = must_allocate(sizeof *writer);
    writer->descriptor = descriptor;
    writer->failure = 0;
    writer->used = 0;
    return writer;
}

bool writer_flush(Writer *writer) {
    for (size_t done = 0; done < writer->used && !writer->failure;) {
        ptrdiff_t written =
            system_write(writer->descriptor, writer->buffer + done, writer->used - done);
        if (written >= 0)
            done += (size_t)written;
        else
            writer->failure = errno;
    }
    writer->used = 0;
    return !writer->failure;
}

void writer_put_large(Writer *writer, const char *bytes, size_t size) {
    while (size) {
        if (writer->used == WRITER_BUFFER_SIZE)
            writer_flush(writer);
        size_t room = WRITER_BUFFER_SIZE - writer->used;
        size_t part = size < room ? size : room;
        memcpy(writer->buffer + writer->used, bytes, part);
        writer->used += part;
        bytes += part;
        size -= part;
    }
}

/* Most numbers are short, and their length is a guess for the processor, so those take no branch.
 */
char *format_integer(char *at, int64_t value) {
    *at = '-';
    at += value < 0;
    uint64_t rest = value < 0 ? -(uint64_t)value : (uint64_t)value;
    uint32_t low = (uint32_t)(rest % 10000);
    int length = 1 + (rest >= 10) + (rest >= 100) + (rest >= 1000);
    if (rest >= 10000)
        at = format_integer(at, (int64_t)(rest / 10000));
    uint32_t digits =
        0x30303030 | low / 1000 | low / 100 % 10 << 8 | low / 10 % 10 << 16 | low % 10 << 24;
    store_little32((uint8_t *)at, digits >> 8 * (4 - length));
    return at + length;
}

void put_integer(Writer *writer, int64_t value) {
    writer_advance(writer, format_integer(writer_room(writer, INTEGER_ROOM), value));
}

void put_real(Writer *writer, double value) {
    char text[400];
    size_t length = (size_t)snprintf(text, sizeof text, "%.9f", value);
    while (text[length - 1] == '0')
        length--;
    put_bytes(writer, text, length - (text[length - 1] == '.'));
}

void put_format(Writer *writer, const char *format, ...) {
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    put_text(writer, text);
}

Writer *spool_new(void) {
    int descriptor = system_create_nameless();
    return descriptor < 0 ? NULL : writer_new(descriptor);
}

void spool_finish(Writer *spool, Writer *into) {
    writer_flush(spool);
    ptrdiff_t got;
    for (uint64_t at = 0;
         (got = system_read_at(spool->descriptor, spool->buffer, WRITER_BUFFER_SIZE, at)) > 0;
         at += (uint64_t)got)
        put_bytes(into, spool->buffer, (size_t)got);
    if (!into->failure)
        into->failure = got < 0 ? errno : spool->failure;
    system_close(spool->descriptor);
    free(spool);
}
