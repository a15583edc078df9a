#include "run/pair.h"

#include "base/system.h"

static SpritehitStatus check_timed(Run *run, const PairQuery *asked, SpritehitQuery query,
                                   SpritehitEncounter *encounter, uint64_t *check_ns) {
    query.inside = asked->question->expect == EXPECT_INSIDE;
    if (asked->question->prefers_pixels)
        query.method =
            sh_survives_drawing(&asked->a->sprite) && sh_survives_drawing(&asked->b->sprite)
                ? SPRITEHIT_BY_PIXEL
                : SPRITEHIT_BY_EXACT;
    SpritehitTimeline timeline = {asked->steps, run->settings.no_sweep};
    uint64_t start = system_nanoseconds();
    SpritehitStatus status =
        asked->steps < 0
            ? spritehit_check(&asked->a->sprite, &asked->b->sprite, &query, &encounter->result)
            : spritehit_check_motion(asked->a, asked->b, &query, timeline, encounter);
    *check_ns = system_nanoseconds() - start;
    return status;
}

SpritehitStatus pair_verdict(Run *run, const PairQuery *asked, SpritehitEncounter *encounter) {
    SpritehitQuery query = asked->question->query;
    query.verdict_only = true;
    query.measure = false;
    uint64_t check_ns;
    SpritehitStatus status = check_timed(run, asked, query, encounter, &check_ns);
    run->totals.check_ns += check_ns;
    return status;
}

static int by_value(const void *a, const void *b) {
    return ORDER(*(const uint64_t *)a, *(const uint64_t *)b);
}

static SpritehitStatus repeat(Run *run, const PairQuery *asked, PairRecord *record) {
    uint32_t count = record->repeats;
    uint64_t *times = must_allocate_zeros(count, sizeof *times);
    times[0] = record->record.check_ns;
    SpritehitStatus status = SPRITEHIT_OK;
    for (uint32_t i = 1; i < count && !status; i++)
        status = check_timed(run, asked, asked->question->query, &record->encounter, &times[i]);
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

bool pair_answer(Run *run, PairRecord *record, Error *error) {
    PairQuery asked = {&record->a->mover, &record->b->mover, record->question, record->steps};
    record->repeats = run->settings.repeats;
    SpritehitStatus status = check_timed(run, &asked, record->question->query, &record->encounter,
                                         &record->record.check_ns);
    if (!status && record->repeats)
        status = repeat(run, &asked, record);
    if (status)
        return pair_fail(status, record->a, record->b, error);
    run->totals.check_ns += record->record.check_ns;
    record->ok = is_as_expected(record->question->expect, &record->encounter.result);
    return true;
}

void pair_emit(Run *run, const PairRecord *record) {
    run->totals.collisions += record->encounter.result.collide;
    run_emit(run, &record->record);
}

bool pair_fail(SpritehitStatus status, const ReportedSprite *a, const ReportedSprite *b,
               Error *error) {
    return FAIL(error, "%.400s and %.400s: %s", a->name, b->name, spritehit_status_message(status));
}
