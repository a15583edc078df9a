#include "check/findings.h"

#include "check/pair.h"

static bool is_failure(const Finding *finding) {
    return finding->question->expect != EXPECT_ANY;
}

/* --max-hits never hides the first failure, or the run would pass. */
static bool has_room(const Findings *findings, uint64_t reported, bool failed, bool failure) {
    uint64_t limit = findings->stage->run->settings.max_hits;
    return !limit || reported < limit || (failure && !failed);
}

bool findings_wanted(const Findings *findings, Expect expect) {
    const Run *run = findings->stage->run;
    bool room = has_room(findings, findings->reported, findings->failed, expect != EXPECT_ANY);
    return !run->stopped && room;
}

static void emit_error(Stage *stage, uint32_t sprite, Error *error) {
    stage_fail_at(stage, sprite, error);
    run_emit_error(stage->run, error, stage->scene->file, NULL);
}

void findings_add_error(Findings *findings, Actor a, Actor b, SpritehitStatus status) {
    Subject subjects[2];
    stage_subject(findings->stage, a, 0, &subjects[0]);
    stage_subject(findings->stage, b, 1, &subjects[1]);
    Error error;
    pair_fail(status, &subjects[0], &subjects[1], &error);
    emit_error(findings->stage, a.sprite, &error);
}

static void report(Findings *findings, const Finding *finding) {
    Stage *stage = findings->stage;
    if (!has_room(findings, findings->reported, findings->failed, is_failure(finding)))
        return;
    if (!findings->shown && stage->scene->file)
        stage_show(stage, finding->is_miss ? 0 : finding->contact);
    findings->shown = true;
    Subject a;
    Subject b;
    stage_subject(stage, finding->a, 0, &a);
    if (finding->has_b)
        stage_subject(stage, finding->b, 1, &b);
    Record record = {.type = finding->is_miss ? RECORD_MISS : RECORD_PAIR,
                     .file = stage->scene->file,
                     .line = a.line,
                     .rule = finding->rule->name,
                     .question = finding->question,
                     .a = &a,
                     .b = finding->has_b ? &b : NULL,
                     .steps = stage->steps};
    Error error;
    if (!finding->is_miss) {
        if (!pair_answer(stage->run, &record, &error)) {
            emit_error(stage, finding->a.sprite, &error);
            return;
        }
        record.load_ns = role_claim_load_ns(&stage_part(stage, finding->a.sprite)->role) +
                         role_claim_load_ns(&stage_part(stage, finding->b.sprite)->role);
    }
    run_emit(stage->run, &record);
    findings->failed = findings->failed || is_failure(finding);
    if (++findings->reported == stage->run->settings.max_hits)
        stage->run->totals.at_max_hits = true;
}

static int compare_actors(Actor a, Actor b) {
    return a.sprite != b.sprite ? ORDER(a.sprite, b.sprite) : ORDER(a.position, b.position);
}

/* Misses have no time, so they come last, rule by rule. */
static int by_contact(const void *first, const void *second) {
    const Finding *x = first;
    const Finding *y = second;
    int order = ORDER(x->is_miss, y->is_miss);
    if (!order && !x->is_miss && !(order = ORDER(x->contact, y->contact)) &&
        !(order = compare_actors(x->a, y->a)))
        order = compare_actors(x->b, y->b);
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
    if (findings->stage->steps < 0) {
        report(findings, &finding);
        return;
    }
    finding.arrival = findings->arrivals++;
    LIST_ADD(&findings->waiting, finding);
    uint64_t limit = findings->stage->run->settings.max_hits;
    if (limit && findings->waiting.count > 2 * limit + 1) {
        thin_out(findings);
        findings->last_kept = findings->waiting.items[findings->waiting.count - 1];
    }
}

void findings_finish(Findings *findings) {
    thin_out(findings);
    for (size_t i = 0; i < findings->waiting.count && !findings->stage->run->stopped; i++)
        report(findings, &findings->waiting.items[i]);
    free(findings->waiting.items);
    if (!findings->shown)
        stage_show(findings->stage, 0);
}
