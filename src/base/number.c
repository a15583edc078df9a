#include "base/number.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

const char *number_scan(const char *text, double *value) {
    const char *digits = text + (*text == '-' || *text == '+');
    if (!is_digit(digits[*digits == '.']))
        return NULL;
    /* Whole numbers come first: they are the usual case, and strtod takes "0x32" as hexadecimal. */
    const char *end = number_scan_whole(text, value);
    if (end && !is_digit(*end) && *end != '.' && *end != 'e' && *end != 'E')
        return end;
    char *parsed;
    *value = strtod(text, &parsed);
    return isfinite(*value) ? parsed : NULL;
}

bool number_parse(const char *text, double *value, Error *error) {
    const char *end = number_scan(text, value);
    return (end && !*end) || FAIL(error, "'%.80s' is not a finite number", text);
}

bool number_to_whole(double value, int64_t least, int64_t most, int64_t *whole, Error *error) {
    if (!(value >= (double)least && value <= (double)most) || value != (double)(int64_t)value)
        return FAIL(error, "%.15g is not a whole number from %" PRId64 " to the limit of %" PRId64,
                    value, least, most);
    *whole = (int64_t)value;
    return true;
}

bool number_parse_whole(const char *text, int64_t least, int64_t most, int64_t *whole,
                        Error *error) {
    double value;
    return number_parse(text, &value, error) && number_to_whole(value, least, most, whole, error);
}
