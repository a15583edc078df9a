#include "run/pair.h"

#include "base/system.h"
#include "run/moves.h"

static bool pixels_will_do(const PairQuery *asked) {
    const SpritehitSprite *a = &asked->a->sprite;
    const SpritehitSprite *b = &asked->b->sprite;
    return (asked->question->trusts_pixels && !sh_has_a_line(a) && !sh_has_a_line(b)) ||
           sh_pixels_suffice(a, b);
}

static SpritehitStatus check_timed(Run *run, const PairQuery *asked, SpritehitQuery query,
                                   SpritehitEncounter *encounter, uint64_t *check_ns) {
    query.inside = asked->question->expect == EXPECT_INSIDE;
    if (asked->question->prefers_pixels)
        query.method = pixels_will_do(asked) ? SPRITEHIT_BY_PIXEL : SPRITEHIT_BY_EXACT;
    SpritehitTimeline timeline = {asked->steps, run->settings.no_sweep};
    uint64_t start = system_nanoseconds();
    SpritehitStatus status =
        asked->steps < 0
            ? spritehit_check(&asked->a->sprite, &asked->b->sprite, &query, &encounter->result)
            : spritehit_check_motion(asked->a, asked->b, &query, timeline, encounter);
    *check_ns = system_nanoseconds() - start;
    return status;
}

static SpritehitStatus check_counted(Run *run, const PairQuery *asked, SpritehitQuery query,
                                     SpritehitEncounter *encounter) {
    uint64_t check_ns;
    SpritehitStatus status = check_timed(run, asked, query, encounter, &check_ns);
    run->totals.check_ns += check_ns;
    return status;
}

SpritehitStatus pair_verdict(Run *run, const PairQuery *asked, SpritehitEncounter *encounter) {
    SpritehitQuery query = asked->question->query;
    query.verdict_only = true;
    query.measure = false;
    return check_counted(run, asked, query, encounter);
}

SpritehitStatus pair_check(Run *run, const PairQuery *asked, SpritehitEncounter *encounter) {
    return check_counted(run, asked, asked->question->query, encounter);
}

SpritehitStatus pair_push(Run *run, const PairQuery *asked, SpritehitResult *result) {
    SpritehitQuery query = asked->question->query;
    query.verdict_only = query.measure = true;
    SpritehitEncounter encounter;
    SpritehitStatus status = check_counted(run, asked, query, &encounter);
    *result = encounter.result;
    return status;
}

static int by_value(const void *a, const void *b) {
    return ORDER(*(const uint64_t *)a, *(const uint64_t *)b);
}

static SpritehitStatus repeat(Run *run, const PairQuery *asked, SpritehitQuery query,
                              PairRecord *record) {
    uint32_t count = record->repeats;
    uint64_t *times = must_allocate_zeros(count, sizeof *times);
    times[0] = record->record.check_ns;
    SpritehitStatus status = SPRITEHIT_OK;
    for (uint32_t i = 1; i < count && !status; i++)
        status = check_timed(run, asked, query, &record->encounter, &times[i]);
    qsort(times, count, sizeof *times, by_value);
    record->check_min_ns = times[0];
    record->record.check_ns = (times[(count - 1) / 2] + times[count / 2]) / 2;
    free(times);
    return status;
}

static bool is_as_expected(Expect expect, const SpritehitResult *result) {
    return expect == EXPECT_INSIDE
               ? result->inside
               : expect == EXPECT_ANY || result->collide == (expect == EXPECT_HIT);
}

static PairQuery query_of(const PairRecord *record) {
    return (PairQuery){&record->record.a->mover, &record->record.b->mover, record->question,
                       record->steps};
}

/* A sprite on its way into another. */
typedef struct Entering {
    Run *run;
    PairQuery asked;
    bool may_stick_out;
} Entering;

static bool is_inside_after(void *context, SpritehitPixel move) {
    const Entering *entering = context;
    SpritehitMover moved = *entering->asked.a;
    PairQuery asked = entering->asked;
    asked.a = &moved;
    SpritehitEncounter encounter;
    if (spritehit_move(&moved.sprite, (SpritehitVector){(double)move.x, (double)move.y}))
        return false;
    if (entering->may_stick_out)
        return pair_sticks_out_tolerably(&asked);
    return !pair_verdict(entering->run, &asked, &encounter) && encounter.result.inside;
}

/* The library's push parts two sprites, which is the opposite of what `inside` asks. */
static void push_inside(Run *run, PairRecord *record) {
    SpritehitResult *result = &record->encounter.result;
    Entering entering = {run, query_of(record), false};
    double tolerance = record->question->tolerance;
    result->has_push = false;
    if (result->inside || record->steps >= 0)
        return;
    ShExtent room =
        sh_extent_grow(sh_extent_of(spritehit_bounds(&entering.asked.b->sprite)), tolerance + 1);
    MoveRange range = {moves_into(sh_extent_of(spritehit_bounds(&entering.asked.a->sprite)), room),
                       1, INFINITY, .is_brief = false};
    result->has_push = shortest_move(range, is_inside_after, &entering, &result->push);
    entering.may_stick_out = true;
    if (!result->has_push && tolerance > 0)
        result->has_push = shortest_move(range, is_inside_after, &entering, &result->push);
}

SpritehitStatus pair_answer(Run *run, PairRecord *record) {
    PairQuery asked = query_of(record);
    SpritehitQuery query = record->question->query;
    /* A baseline needs the count, to tell when an overlap has grown. */
    query.verdict_only = query.verdict_only && !run->baseline;
    record->repeats = run->settings.repeats;
    SpritehitStatus status =
        check_timed(run, &asked, query, &record->encounter, &record->record.check_ns);
    if (!status && record->repeats)
        status = repeat(run, &asked, query, record);
    run->totals.check_ns += record->record.check_ns;
    if (!status && query.measure && record->question->expect == EXPECT_INSIDE)
        push_inside(run, record);
    return status;
}

/* The push is of one step, and a sprite that is on its way through a wall starts by grazing it. */
static bool push_frees_every_step(Run *run, const PairRecord *record) {
    SpritehitMover pushed = record->record.a->mover;
    SpritehitPixel push = record->encounter.result.push;
    Question overlap = {.query.method = record->encounter.result.method};
    SpritehitEncounter encounter;
    return !spritehit_move(&pushed.sprite, (SpritehitVector){(double)push.x, (double)push.y}) &&
           !pair_verdict(run,
                         &(PairQuery){&pushed, &record->record.b->mover, &overlap, record->steps},
                         &encounter) &&
           !encounter.result.collide;
}

bool pair_may_be_tolerated(const PairRecord *record) {
    const Question *question = record->question;
    return question->expect == EXPECT_CLEAR && record->encounter.result.collide &&
           question->tolerance > 0 && question->query.clearance == 0;
}

bool pair_push_is_tolerated(Run *run, const PairRecord *record) {
    const SpritehitResult *result = &record->encounter.result;
    return result->has_push && push_length(result->push) <= record->question->tolerance &&
           (record->steps < 0 || push_frees_every_step(run, record));
}

bool pair_sticks_out_tolerably(const PairQuery *asked) {
    bool is_within = asked->question->tolerance > 0;
    bool has_met = false;
    for (int32_t step = 0; is_within && step <= sh_max(asked->steps, 0); step++) {
        SpritehitSprite a;
        SpritehitSprite b;
        if (!sprite_at(asked->a, step, &a))
            continue;
        has_met = true;
        is_within =
            sprite_at(asked->b, step, &b) && sh_stays_near(&a, &b, asked->question->tolerance);
    }
    return is_within && has_met;
}

bool pair_is_tolerably_inside(const PairRecord *record) {
    PairQuery asked = query_of(record);
    return record->question->expect == EXPECT_INSIDE && !record->encounter.result.inside &&
           pair_sticks_out_tolerably(&asked);
}

void pair_judge(PairRecord *record, bool tolerated) {
    record->tolerated = tolerated;
    record->ok = tolerated || is_as_expected(record->question->expect, &record->encounter.result);
}

void pair_add_push(Run *run, PairRecord *record) {
    PairQuery asked = query_of(record);
    SpritehitResult *result = &record->encounter.result;
    SpritehitResult pushed;
    if (result->collide && !result->has_push && record->question->expect != EXPECT_INSIDE &&
        !pair_push(run, &asked, &pushed)) {
        result->has_push = pushed.has_push;
        result->push = pushed.push;
    }
}

void pair_weigh(Run *run, PairRecord *record) {
    const SpritehitResult *result = &record->encounter.result;
    PairQuery asked = query_of(record);
    SpritehitResult measured;
    bool gap_matters = record->question->query.clearance > 0 || !result->collide;
    if (gap_matters && !result->pixels && !pair_push(run, &asked, &measured))
        record->gap = measured.gap;
    SpritehitEncounter counted;
    if (result->method == SPRITEHIT_BY_BOX)
        record->overlap = (uint64_t)sh_rect_area(result->region);
    else if (result->method == SPRITEHIT_BY_SHAPE &&
             !check_counted(run, &asked, (SpritehitQuery){.method = SPRITEHIT_BY_PIXEL}, &counted))
        record->overlap = counted.result.pixels;
}

void pair_judge_alone(Run *run, PairRecord *record) {
    bool tolerable = pair_may_be_tolerated(record);
    if (tolerable)
        pair_add_push(run, record);
    pair_judge(record, (tolerable && pair_push_is_tolerated(run, record)) ||
                           pair_is_tolerably_inside(record));
    if (run->settings.illustrates)
        pair_add_push(run, record);
    if (run->baseline && !record->ok)
        pair_weigh(run, record);
}

bool pair_answer_alone(Run *run, PairRecord *record, Error *error) {
    SpritehitStatus status = pair_answer(run, record);
    if (status)
        return pair_fail(status, record->record.a, record->record.b, error);
    pair_judge_alone(run, record);
    return true;
}

void pair_emit(Run *run, const PairRecord *record) {
    run->totals.collisions += record->encounter.result.collide && !record->record.accepted;
    run_emit(run, &record->record);
}

bool pair_fail(SpritehitStatus status, const ReportedSprite *a, const ReportedSprite *b,
               Error *error) {
    return FAIL(error, "%.400s and %.400s: %s", a->name, b->name, spritehit_status_message(status));
}
