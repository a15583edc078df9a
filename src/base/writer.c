#include "base/writer.h"

#include "base/memory.h"

#include <errno.h>
#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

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
        ssize_t written = write(writer->descriptor, writer->buffer + done, writer->used - done);
        if (written >= 0)
            done += (size_t)written;
        else if (errno == EAGAIN)
            poll(&(struct pollfd){.fd = writer->descriptor, .events = POLLOUT}, 1, -1);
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

void put_integer(Writer *writer, int64_t value) {
    enum { LONGEST = 20 };
    char *at = writer_room(writer, LONGEST);
    *at = '-';
    uint64_t rest = value < 0 ? -(uint64_t)value : (uint64_t)value;
    at += (value < 0) + 1 + (rest >= 10) + (rest >= 100);
    for (uint64_t high = rest / 1000; high; high /= 10)
        at++;
    writer->used = (size_t)(at - writer->buffer);
    do
        *--at = (char)('0' + rest % 10);
    while (rest /= 10);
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
    FILE *file = tmpfile();
    if (!file)
        return NULL;
    int descriptor = dup(fileno(file));
    fclose(file);
    return descriptor < 0 ? NULL : writer_new(descriptor);
}

void spool_finish(Writer *spool, Writer *into) {
    writer_flush(spool);
    ssize_t got;
    for (off_t at = 0; (got = pread(spool->descriptor, spool->buffer, WRITER_BUFFER_SIZE, at)) > 0;
         at += got)
        put_bytes(into, spool->buffer, (size_t)got);
    if (!into->failure)
        into->failure = got < 0 ? errno : spool->failure;
    close(spool->descriptor);
    free(spool);
}
