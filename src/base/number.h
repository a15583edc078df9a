/* Decimal numbers as people type them. The program never sets a locale, so none applies. */
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

/* The end of the number that starts here, or NULL. NaN, infinity and hexadecimal are
 * not numbers. */
const char *number_scan(const char *text, double *value);
/* The whole text must be one number. */
bool number_parse(const char *text, double *value, Error *error);
bool number_to_whole(double value, int64_t least, int64_t most, int64_t *whole, Error *error);
bool number_parse_whole(const char *text, int64_t least, int64_t most, int64_t *whole,
                        Error *error);

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

/* Reads a sign and as many digits as a double surely holds. Returns their end; NULL without any. */
static inline const char *number_scan_whole(const char *text, double *value) {
    enum { MOST_DIGITS = 15 };
    const char *digits = text + (*text == '-' || *text == '+');
    int64_t whole = 0;
    int count = 0;
    for (; count < MOST_DIGITS && is_digit(digits[count]); count++)
        whole = whole * 10 + (digits[count] - '0');
    *value = (double)(*text == '-' ? -whole : whole);
    return count ? digits + count : NULL;
}
