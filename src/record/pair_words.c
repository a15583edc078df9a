/* A pair in words. Each part says nothing where it does not apply. */
#include "record/advice.h"
#include "record/pair.h"

#include <inttypes.h>

static void say_overlap(Bytes *text, const PairRecord *pair) {
    const SpritehitResult *result = &pair->encounter.result;
    const SpritehitQuery *query = &pair->question->query;
    bool near = result->collide && (query->clearance > 0 || query->touching);
    if (pair->steps >= 0 && pair->encounter.step < 0) {
        say_format(text, "no overlap by %s at any step", METHOD_NAMES[result->method]);
    } else if (result->counted && result->pixels) {
        say_count(text, result->pixels, "pixel");
        if (pair->cells > 1)
            say_format(text, " shared with %zu cells", pair->cells);
        else
            say(text, " shared");
        say_format(text, ", first at %" PRId64 ",%" PRId64, result->first.x, result->first.y);
    } else if (result->has_point) {
        say_format(text, "they overlap at %.2f,%.2f, though no pixel is shared", result->point.x,
                   result->point.y);
    } else if (!near && (!looks_at_pixels(result->method) ||
                         (result->collide && result->method == SPRITEHIT_BY_EXACT))) {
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
        if (!looks_at_pixels(result->method))
            say_format(text, ", by %s", METHOD_NAMES[result->method]);
    }
}

static void say_inside(Bytes *text, const PairRecord *pair) {
    const SpritehitEncounter *encounter = &pair->encounter;
    if (pair->question->expect != EXPECT_INSIDE)
        return;
    if (encounter->result.outside) {
        say(text, pair->tolerated ? "it sticks out by " : "not inside, by ");
        say_count(text, encounter->result.outside, "pixel");
    } else {
        bool has_solid =
            !spritehit_is_empty(&pair->record.a->mover.sprite) &&
            (encounter->result.method == SPRITEHIT_BY_EXACT || encounter->result.pixels);
        say(text, encounter->result.inside ? "wholly inside"
                  : !has_solid             ? "not inside: it covers no pixel"
                  : encounter->leaves > 0
                      ? "not inside: it sticks out between pixels, or on its way"
                      : "not inside: it sticks out between pixels");
    }
    if (pair->steps >= 0 && encounter->leaves >= 0)
        say_format(text, " at step %d", encounter->leaves);
}

static void say_distance(Bytes *text, const PairRecord *pair) {
    const SpritehitResult *result = &pair->encounter.result;
    bool asked = pair->question->query.measure || pair->question->tolerance > 0;
    if (result->has_push && asked)
        say_format(text, "moving the %s by %" PRId64 ",%" PRId64 " %s",
                   pair->pushes_b ? "second" : "first", result->push.x, result->push.y,
                   pair->question->expect == EXPECT_INSIDE ? "brings it inside" : "parts them");
    else if (result->has_gap)
        say_format(text, "a gap of %.10g%s", result->gap,
                   pair->steps >= 0 && pair->encounter.step < 0 ? " at the first step" : "");
    else if (pair->question->query.measure && !result->collide)
        say(text, "no gap, as one covers nothing");
    if (result->has_centroid)
        say_format(text, "; centroid %.2f,%.2f", result->centroid.x, result->centroid.y);
    if (result->has_normal)
        say_format(text, ", normal %.2f,%.2f", result->normal.x, result->normal.y);
}

static void say_motion(Bytes *text, const PairRecord *pair) {
    const SpritehitEncounter *encounter = &pair->encounter;
    if (pair->steps < 0)
        return;
    if (encounter->contact < 0) {
        say_format(text, "no contact in steps 0 to %d", pair->steps);
        return;
    }
    if (encounter->step >= 0)
        say_format(text, "at step %d", encounter->step);
    if (encounter->contact != encounter->step)
        say_format(text, "%scontact at %.2f", encounter->step < 0 ? "" : ", ", encounter->contact);
    if (encounter->step < 0 || encounter->step > encounter->contact + 1)
        say(text, ", between two steps: a game loop would miss it");
}

/* A baseline makes a miss pass, so the words cannot go by the verdict alone. */
static const char *hit_in_words(const PairRecord *pair) {
    return pair->ok && !pair->record.accepted ? "a hit, as expected" : "a hit was expected";
}

static void say_finding(Bytes *text, const PairRecord *pair) {
    static void (*const PARTS[])(Bytes *, const PairRecord *) = {say_overlap, say_motion,
                                                                 say_inside, say_distance};
    for (size_t i = 0; i < COUNT_OF(PARTS); i++) {
        size_t before = text->count;
        say(text, i ? "; " : "");
        size_t start = text->count;
        PARTS[i](text, pair);
        if (text->count == start)
            text->items[text->count = before] = '\0';
    }
    if (pair->question->expect == EXPECT_HIT)
        say_between(text, "; ", hit_in_words(pair), "");
    if (pair->tolerated || pair->record.accepted)
        say(text, pair->tolerated ? "; tolerated" : "; accepted");
}

static void say_times(Bytes *text, const PairRecord *pair) {
    say(text, "check ");
    say_duration(text, pair->record.check_ns);
    if (pair->repeats) {
        say_format(text, " (median of %u, fastest ", pair->repeats);
        say_duration(text, pair->check_min_ns);
        say(text, ")");
    }
}

void pair_say_subject(Bytes *text, const Record *record) {
    say_sprite(text, record->a, record->line);
    say(text, " and ");
    say_sprite(text, record->b, record->line);
}

void pair_say_caption(Bytes *text, const Record *record) {
    say_sprite_briefly(text, record->a);
    say(text, " + ");
    say_sprite_briefly(text, record->b);
}

void pair_say_sentence(Bytes *text, const Record *record) {
    const PairRecord *pair = as_pair(record);
    say_thing(text, record->a, record->line);
    say(text, pair->encounter.result.collide ? " collides with " : " is clear of ");
    say_sprite(text, record->b, record->line);
    say(text, ": ");
    say_finding(text, pair);
}

/* The thing that a designer can drag comes first. */
void pair_say_plainly(Bytes *text, const Record *record) {
    const PairRecord *pair = as_pair(record);
    const SpritehitResult *result = &pair->encounter.result;
    const ReportedSprite *first = pair->pushes_b ? record->b : record->a;
    const ReportedSprite *second = pair->pushes_b ? record->a : record->b;
    bool can_push = result->has_push && pair->question->expect != EXPECT_INSIDE;
    say_plain_subject(text, record, first);
    if (pair->question->expect == EXPECT_INSIDE)
        say(text, " and ");
    else if (!result->collide)
        say(text, " is clear of ");
    else if (result->counted && !result->pixels && pair->question->query.clearance > 0)
        say_format(text, " is nearer than %g px to ", pair->question->query.clearance);
    else
        say(text, " overlaps ");
    if (second->layer)
        say(text, second->layer);
    else
        say_title(text, second);
    bool advises = say_advice(text, record, first, can_push ? result->push : (SpritehitPixel){0});
    if (advises && pair->steps >= 0) {
        say(text, ", ");
        say_motion(text, pair);
    } else if (!advises && result->pixels && pair->steps < 0 &&
               pair->question->expect == EXPECT_CLEAR) {
        say_format(text, " by up to %" PRId64 " px", sh_min(result->bounds.w, result->bounds.h));
    } else if (!advises) {
        say(text, ": ");
        say_finding(text, pair);
    }
    say_merged(text, record);
    say_found_at(text, record, first);
    say_found_at(text, record, second);
}

void pair_say_row(Bytes *text, const Record *record) {
    const PairRecord *pair = as_pair(record);
    say_sprite(text, pair->record.a, record->line);
    say_next_cell(text);
    say_sprite(text, pair->record.b, record->line);
    say_next_cell(text);
    say_finding(text, pair);
    say_target(text, record);
    say_merged(text, record);
    say_next_cell(text);
    say_between(text, "rule: ", record->rule, "");
    say_next_cell(text);
    if (pair->timed)
        say_times(text, pair);
}

static void start_line(Bytes *text, const char *label) {
    say_next_cell(text);
    say(text, label);
    say_next_cell(text);
}

void pair_say_alone(Bytes *text, const Record *record) {
    const PairRecord *pair = as_pair(record);
    const SpritehitResult *result = &pair->encounter.result;
    pair_say_subject(text, record);
    start_line(text, "expect");
    if (pair->question->expect == EXPECT_HIT)
        say(text, hit_in_words(pair));
    say_inside(text, pair);
    if (pair->tolerated)
        say_format(text, "%swithin the tolerance of %g",
                   pair->question->expect == EXPECT_CLEAR ? "" : ", ", pair->question->tolerance);
    start_line(text, "motion");
    say_motion(text, pair);
    start_line(text, "overlap");
    say_overlap(text, pair);
    if (result->counted && result->pixels > 1) {
        say(text, ", all within ");
        say_rect(text, result->bounds);
    }
    start_line(text, "why");
    say_between(text, "", pair->why, "");
    start_line(text, "region");
    if (looks_at_pixels(result->method) && (pair->steps < 0 || pair->encounter.step >= 0)) {
        if (result->region.w)
            say_rect(text, result->region);
        say(text, result->region.w ? ", where the boxes meet" : "none: the boxes share no pixel");
    }
    start_line(text, "measure");
    say_distance(text, pair);
    start_line(text, "time");
    say_times(text, pair);
    say(text, ", load ");
    say_duration(text, record->load_ns);
}
