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

/* The digits of a number below 10,000, one in each byte, the first in the lowest. */
static uint32_t four_digits(uint32_t number) {
    uint32_t pairs = number / 100 | number % 100 << 16;
    /* For a number below 100, this is a division by 10, and it takes both pairs at once. */
    uint32_t tens = pairs * 103 >> 10 & 0x000f000f;
    return tens | (pairs - 10 * tens) << 8;
}

static char *format_digits(char *at, uint32_t digits, unsigned skipped) {
    store_little32((uint8_t *)at, (digits | 0x30303030) >> 8 * skipped);
    return at + 4 - skipped;
}

/* The length of a short number is a guess for the processor, so it takes no branch. */
static char *format_short(char *at, uint32_t number) {
    uint32_t digits = four_digits(number);
    unsigned leading_zeros = (unsigned)__builtin_ctz(digits | 1U << 24) / 8;
    return format_digits(at, digits, leading_zeros);
}

__attribute__((noinline)) static char *format_long(char *at, uint64_t number) {
    uint64_t high = number / 10000;
    at = high < 10000 ? format_short(at, (uint32_t)high) : format_long(at, high);
    return format_digits(at, four_digits((uint32_t)(number % 10000)), 0);
}

char *format_integer(char *at, int64_t value) {
    *at = '-';
    at += value < 0;
    uint64_t size = value < 0 ? -(uint64_t)value : (uint64_t)value;
    return size < 10000 ? format_short(at, (uint32_t)size) : format_long(at, size);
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
