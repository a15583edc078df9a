/* The one way to report an error: a function fills an Error and returns false. */
#pragma once

#include <stdbool.h>

#if defined(__MINGW32__) && !defined(__clang__)
#define PRINTF_STYLE gnu_printf
#else
#define PRINTF_STYLE printf
#endif

#define PRINTF_LIKE(format_at)                                                                     \
    __attribute__((format(PRINTF_STYLE, format_at, (format_at) + 1), nonnull(format_at)))

typedef struct Error {
    char message[4096];
    long line; /* in the outermost file that the message names; 0 when unknown */
} Error;

void error_set(Error *error, const char *format, ...) PRINTF_LIKE(2);
void error_append(Error *error, const char *format, ...) PRINTF_LIKE(2);
/* Puts the text and ": " in front, as the error travels outwards. */
void error_prefix(Error *error, const char *format, ...) PRINTF_LIKE(2);
/* Puts the file in front, with the line unless that is 0. */
void error_locate(Error *error, const char *file, long line);

#define FAIL(error, ...) (error_set(error, __VA_ARGS__), false)
#define FAIL_WITHIN(error, ...) (error_prefix(error, __VA_ARGS__), false)
#define FAIL_AT(error, file, line) (error_locate(error, file, line), false)
#define FAIL_NO_MEMORY(error) FAIL(error, "out of memory")
