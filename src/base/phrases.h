/* Words for the formats that people read. Each call appends, and escapes nothing. */
#pragma once

#include "base/memory.h"

#include <spritehit/spritehit.h>

/* Empties the text, and returns it. */
Bytes *say_anew(Bytes *text);
void say(Bytes *text, const char *words);
/* Nothing at all if `words` is NULL. */
void say_between(Bytes *text, const char *before, const char *words, const char *after);
void say_format(Bytes *text, const char *format, ...) PRINTF_LIKE(2);
/* Ends a cell with a NUL. */
void say_next_cell(Bytes *text);

/* "1 error", "2 errors". */
void say_count(Bytes *text, uint64_t count, const char *noun);
void say_duration(Bytes *text, uint64_t nanoseconds);
/* Rounded to whole pixels, unless that would make a small distance none or misstate it. */
double plain_distance(double pixels);
void say_rect(Bytes *text, SpritehitRect rect);
