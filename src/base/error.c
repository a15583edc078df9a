#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void error_set(Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->line = 0;
}

void error_append(Error *error, const char *format, ...) {
    size_t used = strlen(error->message);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message + used, sizeof error->message - used, format, arguments);
    va_end(arguments);
}

void error_prefix(Error *error, const char *format, ...) {
    Error inner = *error;
    va_list arguments;
    va_start(arguments, format);
    /* Bounded, so that a very long name cannot crowd out the cause. */
    vsnprintf(error->message, sizeof error->message / 4, format, arguments);
    va_end(arguments);
    error_append(error, ": %s", inner.message);
}

void error_locate(Error *error, const char *file, long line) {
    if (line)
        error_prefix(error, "%s:%ld", file, line);
    else
        error_prefix(error, "%s", file);
    error->line = line;
}
