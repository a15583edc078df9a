#include "report/phrases.h"

#include "base/path.h"

#include <inttypes.h>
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

void say_rect(Bytes *text, SpritehitRect rect) {
    say_format(text, "%" PRId64 "x%" PRId64 " at %" PRId64 ",%" PRId64, rect.w, rect.h, rect.x,
               rect.y);
}

const char *verdict_of(const Record *record) {
    if (record->type != RECORD_PAIR)
        return record->type == RECORD_MISS ? "miss" : "error";
    return record->encounter.result.collide ? "collide" : "clear";
}

void say_place(Bytes *text, const Record *record) {
    if (record->file)
        say(text, path_to_show(record->file));
    if (record->line)
        say_format(text, ":%ld", record->line);
}

void say_subject(Bytes *text, const Subject *subject, long line) {
    say(text, subject->name);
    bool other_line = subject->line && subject->line != line;
    size_t parts = 0;
    if (subject->has_frame) {
        say(text, parts++ ? ", frame " : " (frame ");
        if (subject->frame_name)
            say(text, subject->frame_name);
        else
            say_format(text, "%u", subject->frame_number);
    }
    if (subject->about) {
        say(text, parts++ ? ", " : " (");
        say(text, subject->about);
    }
    if (other_line)
        say_format(text, "%sline %ld", parts++ ? ", " : " (", subject->line);
    if (parts)
        say(text, ")");
}

void say_overlap(Bytes *text, const Record *record) {
    const SpritehitResult *result = &record->encounter.result;
    const SpritehitQuery *query = &record->question->query;
    bool near = result->collide && (query->clearance > 0 || query->touching);
    if (record->steps >= 0 && record->encounter.step < 0) {
        say_format(text, "no overlap by %s at any step", METHOD_NAMES[result->method]);
    } else if (result->counted && result->pixels) {
        say_count(text, result->pixels, "pixel");
        say_format(text, " shared, first at %" PRId64 ",%" PRId64, result->first.x,
                   result->first.y);
    } else if (!near && result->method != SPRITEHIT_BY_PIXEL) {
        say_format(text, "%s by %s", result->collide ? "overlapping" : "apart",
                   METHOD_NAMES[result->method]);
    } else if (!near) {
        say(text, result->collide ? "some pixels shared, not counted" : "no pixel shared");
    } else {
        say(text, result->counted ? "no pixel shared, but " : "");
        if (query->clearance > 0)
            say_format(text, "nearer than %g", query->clearance);
        else
            say(text, result->counted ? "touching" : "overlapping or touching");
        if (result->method != SPRITEHIT_BY_PIXEL)
            say_format(text, ", by %s", METHOD_NAMES[result->method]);
    }
}

void say_inside(Bytes *text, const Record *record) {
    const SpritehitEncounter *encounter = &record->encounter;
    if (record->question->expect != EXPECT_INSIDE)
        return;
    if (encounter->result.outside) {
        say(text, "not inside, by ");
        say_count(text, encounter->result.outside, "pixel");
    } else {
        say(text, encounter->result.inside ? "wholly inside" : "not inside: it covers no pixel");
    }
    if (record->steps >= 0 && encounter->leaves >= 0)
        say_format(text, " at step %d", encounter->leaves);
}

void say_distance(Bytes *text, const Record *record) {
    const SpritehitResult *result = &record->encounter.result;
    if (result->has_push)
        say_format(text, "moving the first by %" PRId64 ",%" PRId64 " parts them", result->push.x,
                   result->push.y);
    else if (result->has_gap)
        say_format(text, "a gap of %.10g%s", result->gap,
                   record->steps >= 0 && record->encounter.step < 0 ? " at the first step" : "");
    else if (record->question->query.measure)
        say(text, "no gap, as one covers nothing");
}

void say_motion(Bytes *text, const Record *record) {
    const SpritehitEncounter *encounter = &record->encounter;
    if (record->steps < 0)
        return;
    if (encounter->contact < 0) {
        say_format(text, "no contact in steps 0 to %d", record->steps);
        return;
    }
    if (encounter->step >= 0)
        say_format(text, "at step %d", encounter->step);
    if (encounter->contact != encounter->step)
        say_format(text, "%scontact at %.2f", encounter->step < 0 ? "" : ", ", encounter->contact);
    if (encounter->step < 0 || encounter->step > encounter->contact + 1)
        say(text, ", between two steps: a game loop would miss it");
}

void say_finding(Bytes *text, const Record *record) {
    static void (*const PARTS[])(Bytes *, const Record *) = {say_overlap, say_motion, say_inside,
                                                             say_distance};
    Expect expect = record->question->expect;
    if (record->type == RECORD_MISS) {
        say(text, expect == EXPECT_INSIDE ? "is inside none of its counterparts"
                                          : "hits none of its counterparts");
        return;
    }
    for (size_t i = 0; i < COUNT_OF(PARTS); i++) {
        size_t before = text->count;
        say(text, i ? "; " : "");
        size_t start = text->count;
        PARTS[i](text, record);
        if (text->count == start)
            text->items[text->count = before] = '\0';
    }
    if (expect == EXPECT_HIT)
        say(text, record->ok ? "; a hit, as expected" : "; a hit was expected");
}

void say_outcome(Bytes *text, const Record *record) {
    say_place(text, record);
    say(text, record->file ? ": " : "");
    if (record->name) {
        say(text, record->name);
        say(text, ": ");
    }
    say_subject(text, record->a, record->line);
    if (record->type == RECORD_PAIR) {
        say(text, record->encounter.result.collide ? " collides with " : " is clear of ");
        say_subject(text, record->b, record->line);
        say(text, ":");
    }
    say(text, " ");
    say_finding(text, record);
    if (record->rule) {
        say(text, " (rule: ");
        say(text, record->rule);
        say(text, ")");
    }
}

static void say_counts(Bytes *text, uint64_t count, const char *noun, const Totals *totals) {
    say_count(text, count, noun);
    say(text, ", ");
    say_count(text, totals->collisions, "collision");
    say_format(text, ", %" PRIu64 " failed, ", totals->failed);
    say_count(text, totals->errors, "error");
}

void say_totals(Bytes *text, const Totals *totals) {
    say_counts(text, totals->sprites, "sprite", totals);
    say(text, totals->at_max_hits ? ", --max-hits reached; check " : "; check ");
    say_duration(text, totals->check_ns);
    say(text, ", load ");
    say_duration(text, totals->load_ns);
}

void say_batch_totals(Bytes *text, const Totals *totals) {
    say_counts(text, totals->rows, "row", totals);
    if (!totals->pairs)
        return;
    say(text, "; check median ");
    say_duration(text, totals->median_ns);
    say(text, ", 99th percentile ");
    say_duration(text, totals->percentile_99_ns);
    say(text, ", slowest ");
    say_duration(text, totals->slowest_ns);
}
