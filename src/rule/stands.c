/* `stands`: each thing of `a` is clear of `b`, and one pixel lower it would not be. */
#include "record/fault.h"
#include "rule/body.h"
#include "rule/kinds.h"
#include "stage/derive.h"

#include <inttypes.h>

/* Vertical moves, from the first to the last. Down is positive. */
typedef struct Drops {
    int64_t first, last;
} Drops;

static bool stands_after(Body *body, int64_t drop) {
    return !body_is_free(body, (SpritehitPixel){0, drop + 1}) &&
           body_is_free(body, (SpritehitPixel){0, drop});
}

/* The shortest of these moves after which it stands. Of two as short, the one down wins. */
static bool find_drop(Body *body, Drops drops, int64_t *drop) {
    for (int64_t length = sh_max(0, sh_max(drops.first, -drops.last));
         length <= sh_max(drops.last, -drops.first) && !body->search.unanswered; length++) {
        if (length >= drops.first && length <= drops.last && stands_after(body, *drop = length))
            return true;
        if (-length >= drops.first && -length <= drops.last && stands_after(body, *drop = -length))
            return true;
    }
    return false;
}

static Drops narrowed(Drops drops, double first, double last) {
    return (Drops){(int64_t)sh_most((double)drops.first, first),
                   (int64_t)sh_least((double)drops.last, last)};
}

/* It can only stand where its feet are at the height of something of `b`. */
static Drops drops_onto_b(const Body *body) {
    const ShExtent floors = body->search.check->b->extent;
    ShExtent own = body_extent(body);
    if (!(floors.y0 <= floors.y1))
        return (Drops){1, 0};
    return (Drops){(int64_t)floor(floors.y0 - own.y1) - 2, (int64_t)ceil(floors.y1 - own.y0) + 2};
}

static Drops drops_within_level(const Body *body, Drops drops) {
    ShExtent level;
    ShExtent own = body_extent(body);
    if (!stage_own_bounds(body->search.stage, &level))
        return drops;
    return narrowed(drops, ceil(level.y0 - own.y0), floor(level.y1 - own.y1));
}

static void report(Body *body, bool has_drop, int64_t drop) {
    const RuleCheck *check = body->search.check;
    Bytes words = {0};
    bool is_clear = body_is_free(body, (SpritehitPixel){0});
    say_between(&words, is_clear ? "is in the air, and does not stand on " : "is sunk into ",
                check->wanted ? check->wanted : "anything", "");
    const char *shortfall = has_drop ? "" : "; there is no place to stand above or below it";
    say(&words, shortfall);
    FaultRecord miss = {
        {.kind = &MISS_RECORD},
        .words = words.items,
        .shortfall = shortfall,
        .move.y = has_drop ? drop : 0,
        .mistake = is_clear ? NULL : mistake_of_placing(check, body_subject(body).thing),
        .details = {whole_detail(FIELD_DROP, has_drop, drop)},
        .measures[MEASURE_DROP] = has_drop ? (double)imaxabs(drop) : 4.0 * SPRITEHIT_MAX_REACH};
    rule_check_add_fault(check, miss, body_subject(body), (Subject){0});
    free(words.items);
}

static void check_frame(Body *body) {
    const Question *asked = body->search.check->question;
    Drops possible = drops_onto_b(body);
    /* A thing never passes by moving through `b`, so a clear one may only drop, and a sunk one only
     * rise. */
    Drops allowed = body_is_free(body, (SpritehitPixel){0})
                        ? narrowed(possible, 0, floor(asked->query.clearance))
                        : narrowed(possible, -floor(asked->tolerance), 0);
    int64_t drop = 0;
    if (find_drop(body, allowed, &drop))
        return;
    bool has_drop = !rule_check_only_counts(body->search.check) &&
                    find_drop(body, drops_within_level(body, possible), &drop);
    if (!body->search.unanswered)
        report(body, has_drop, drop);
}

static void check_thing(Search *search) {
    Question overlap = overlap_question(search->check);
    Body body = body_of(search, &overlap);
    uint32_t frames =
        body_starts_here(&body) ? stage_entry(search->stage, search->a.sprite)->frame_count : 0;
    for (body.frame = 0; body.frame < frames; body.frame++)
        check_frame(&body);
    body_free(&body);
}

void check_stands(RuleCheck *check) {
    if (check->b->count || check->rule->optional != OPTIONAL_BOTH)
        search_each_sprite(check, check_thing);
}
