/* Records in words, for the formats that people read. Each call appends, and escapes nothing. */
#pragma once

#include "base/memory.h"
#include "check/record.h"

/* Empties the text, and returns it. */
Bytes *say_anew(Bytes *text);
void say(Bytes *text, const char *words);
void say_format(Bytes *text, const char *format, ...) PRINTF_LIKE(2);

/* "1 error", "2 errors". */
void say_count(Bytes *text, uint64_t count, const char *noun);
void say_duration(Bytes *text, uint64_t nanoseconds);
void say_rect(Bytes *text, SpritehitRect rect);

/* One word: collide, clear, miss or error. */
const char *verdict_of(const Record *record);
/* FILE:LINE, as far as it has them. */
void say_place(Bytes *text, const Record *record);
/* Its name, frame, and what helps to find it. `line` is the one that has been given already. */
void say_subject(Bytes *text, const Subject *subject, long line);

/* What a pair's check found, part by part. Each says nothing where its part does not apply. */
void say_overlap(Bytes *text, const Record *record);
void say_inside(Bytes *text, const Record *record);
void say_distance(Bytes *text, const Record *record);
void say_motion(Bytes *text, const Record *record);
/* All of those, or why a miss is one. */
void say_finding(Bytes *text, const Record *record);

/* A pair or a miss, as a whole sentence that starts with its place. */
void say_outcome(Bytes *text, const Record *record);
void say_totals(Bytes *text, const Totals *totals);
void say_batch_totals(Bytes *text, const Totals *totals);
