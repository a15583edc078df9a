#include "scene/findings.h"

#include "run/pair.h"

static bool is_failure(const Finding *finding) {
    return finding->question->expect != EXPECT_ANY;
}

/* --max-hits never hides the first failure, or the run would pass. */
static bool has_room(const Findings *findings, uint64_t reported, bool failed, bool failure) {
    uint64_t limit = findings->world->run->settings.max_hits;
    return !limit || reported < limit || (failure && !failed);
}

bool findings_wanted(const Findings *findings, Expect expect) {
    const Run *run = findings->world->run;
    bool room = has_room(findings, findings->reported, findings->failed, expect != EXPECT_ANY);
    return !run->stopped && room;
}

static void emit_error(LoadedScene *world, uint32_t sprite, Error *error) {
    world_fail_at(world, sprite, error);
    run_emit_error(world->run, error, world->scene->file);
}

void findings_add_error(Findings *findings, FrameRef a, FrameRef b, SpritehitStatus status) {
    ReportedSprite subjects[2];
    world_report(findings->world, a, 0, &subjects[0]);
    world_report(findings->world, b, 1, &subjects[1]);
    Error error;
    pair_fail(status, &subjects[0], &subjects[1], &error);
    emit_error(findings->world, a.sprite, &error);
}

static void report(Findings *findings, const Finding *finding) {
    LoadedScene *world = findings->world;
    if (!has_room(findings, findings->reported, findings->failed, is_failure(finding)))
        return;
    if (!findings->shown && world->scene->file)
        world_show(world, finding->is_miss ? 0 : finding->contact);
    findings->shown = true;
    ReportedSprite a;
    ReportedSprite b;
    world_report(world, finding->a, 0, &a);
    if (finding->has_b)
        world_report(world, finding->b, 1, &b);
    PairRecord record = {.record = {finding->is_miss ? &MISS_RECORD : &PAIR_RECORD,
                                    .file = world->scene->file, .line = a.line,
                                    .rule = finding->rule->name},
                         .question = finding->question,
                         .a = &a,
                         .b = finding->has_b ? &b : NULL,
                         .steps = world->steps};
    Error error;
    if (!finding->is_miss) {
        if (!pair_answer(world->run, &record, &error)) {
            emit_error(world, finding->a.sprite, &error);
            return;
        }
        record.record.load_ns =
            loaded_claim_load_ns(&world_entry(world, finding->a.sprite)->loaded) +
            loaded_claim_load_ns(&world_entry(world, finding->b.sprite)->loaded);
    }
    pair_emit(world->run, &record);
    findings->failed = findings->failed || is_failure(finding);
    if (++findings->reported == world->run->settings.max_hits)
        world->run->totals.at_max_hits = true;
}

static int compare_frames(FrameRef a, FrameRef b) {
    return a.sprite != b.sprite ? ORDER(a.sprite, b.sprite) : ORDER(a.frame, b.frame);
}

/* Misses have no time, so they come last, rule by rule. */
static int by_contact(const void *first, const void *second) {
    const Finding *x = first;
    const Finding *y = second;
    int order = ORDER(x->is_miss, y->is_miss);
    if (!order && !x->is_miss && !(order = ORDER(x->contact, y->contact)) &&
        !(order = compare_frames(x->a, y->a)))
        order = compare_frames(x->b, y->b);
    return order ? order : ORDER(x->arrival, y->arrival);
}

/* Sorts those that wait, and keeps the ones that could still be reported. */
static void thin_out(Findings *findings) {
    LIST_SORT(&findings->waiting, by_contact);
    size_t kept = 0;
    bool failed = false;
    for (size_t i = 0; i < findings->waiting.count; i++) {
        Finding finding = findings->waiting.items[i];
        if (has_room(findings, kept, failed, is_failure(&finding))) {
            findings->waiting.items[kept++] = finding;
            failed = failed || is_failure(&finding);
        }
    }
    findings->waiting.count = kept;
    findings->full = !has_room(findings, kept, failed, true);
}

bool findings_too_late(const Findings *findings, double contact, uint32_t a) {
    if (!findings->full)
        return false;
    const Finding *last = &findings->last_kept;
    return !last->is_miss &&
           (contact > last->contact || (contact == last->contact && a > last->a.sprite));
}

void findings_add(Findings *findings, Finding finding) {
    if (findings->world->steps < 0) {
        report(findings, &finding);
        return;
    }
    finding.arrival = findings->arrivals++;
    LIST_ADD(&findings->waiting, finding);
    uint64_t limit = findings->world->run->settings.max_hits;
    if (limit && findings->waiting.count > 2 * limit + 1) {
        thin_out(findings);
        findings->last_kept = findings->waiting.items[findings->waiting.count - 1];
    }
}

void findings_finish(Findings *findings) {
    thin_out(findings);
    for (size_t i = 0; i < findings->waiting.count && !findings->world->run->stopped; i++)
        report(findings, &findings->waiting.items[i]);
    free(findings->waiting.items);
    if (!findings->shown)
        world_show(findings->world, 0);
}
