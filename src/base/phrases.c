#include "base/phrases.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

Bytes *say_anew(Bytes *text) {
    text->count = 0;
    say(text, "");
    return text;
}

void say(Bytes *text, const char *words) {
    bytes_append(text, words, strlen(words));
}

void say_between(Bytes *text, const char *before, const char *words, const char *after) {
    if (!words)
        return;
    say(text, before);
    say(text, words);
    say(text, after);
}

void say_next_cell(Bytes *text) {
    bytes_append(text, "", 1);
}

void say_format(Bytes *text, const char *format, ...) {
    char words[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(words, sizeof words, format, arguments);
    va_end(arguments);
    say(text, words);
}

void say_count(Bytes *text, uint64_t count, const char *noun) {
    say_format(text, "%" PRIu64 " %s%s", count, noun, count == 1 ? "" : "s");
}

void say_duration(Bytes *text, uint64_t nanoseconds) {
    static const char *const UNITS[] = {"ns", "\u00b5s", "ms", "s"};
    double amount = (double)nanoseconds;
    size_t unit = 0;
    for (; amount >= 999.5 && unit + 1 < COUNT_OF(UNITS); unit++)
        amount /= 1000;
    say_format(text, "%.*f %s", unit && amount < 9.95, amount, UNITS[unit]);
}

double plain_distance(double pixels) {
    return pixels < 3 ? ceil(pixels * 10) / 10 : round(pixels);
}

void say_rect(Bytes *text, SpritehitRect rect) {
    say_format(text, "%" PRId64 "x%" PRId64 " at %" PRId64 ",%" PRId64, rect.w, rect.h, rect.x,
               rect.y);
}
