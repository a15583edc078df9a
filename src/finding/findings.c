#include "finding/findings.h"

#include "run/crew.h"
#include "run/pair.h"

static bool is_failure(const Finding *finding) {
    return record_outcome(finding->record) == OUTCOME_FAILED;
}

/* --max-hits never hides the first failure, or the run would pass. */
static bool has_room(const Findings *findings, uint64_t reported, bool failed, bool failure) {
    uint64_t limit = findings->stage->run->settings.max_hits;
    return !limit || reported < limit || (failure && !failed);
}

bool findings_wanted(const Findings *findings, bool may_fail) {
    return !findings->stage->run->stopped &&
           has_room(findings, findings->counted, findings->reported_failure, may_fail);
}

static const Overview *overview_of(Findings *findings, double time) {
    if (!findings->view.stage)
        overview_init(&findings->view, findings->stage, time);
    return &findings->view.overview;
}

/* The sprites of a finding, placed and named. Release them before the next are described. */
typedef struct Described {
    ReportedSprite sprites[2];
    SpritehitGroup *groups[2];
} Described;

static Stage *stage_of(const Findings *findings, const Finding *finding) {
    return finding->view ? finding->view->stage : findings->stage;
}

/* Points the finding's record at them. Joining takes time, so it is only done for those who look.
 */
static void describe(const Findings *findings, const Finding *finding, bool joins,
                     Described *described) {
    Stage *stage = stage_of(findings, finding);
    Record *record = finding->record;
    const ReportedSprite **sprites[2] = {&record->a, &record->b};
    for (int side = 0; side < 2; side++) {
        const Subject *subject = &finding->sides[side];
        ReportedSprite *sprite = &described->sprites[side];
        described->groups[side] = NULL;
        *sprites[side] = subject->thing ? sprite : NULL;
        if (subject->thing)
            stage_report(stage, subject->frame, subject->thing, side, sprite);
        if (subject->joined.count && (joins || side == 0))
            described->groups[side] =
                stage_join(stage, subject->joined.items, subject->joined.count, &sprite->mover);
    }
    record->file = findings->stage->scene->file;
    record->level = findings->stage->scene->name;
    if (finding->view) {
        record->to = stage->scene->file;
        record->to_level = stage->scene->name;
    }
    record->line = record->a ? record->a->line : 0;
}

static void release(Described *described) {
    spritehit_group_free(described->groups[0]);
    spritehit_group_free(described->groups[1]);
}

static void emit(Findings *findings, const Finding *finding) {
    Stage *stage = stage_of(findings, finding);
    Run *run = stage->run;
    Record *record = finding->record;
    record->is_last_allowed = ++findings->counted == run->settings.max_hits;
    if (record->kind == &PAIR_RECORD) {
        record->load_ns = stage_claim_load_ns(stage, finding->sides[0].frame.sprite) +
                          stage_claim_load_ns(stage, finding->sides[1].frame.sprite);
        pair_emit(run, as_pair(record));
    } else {
        run_emit(run, record);
    }
    findings->reported_any = true;
    findings->reported_failure = findings->reported_failure || is_failure(finding);
    run->totals.at_max_hits |= record->is_last_allowed;
}

static void report(Findings *findings, const Finding *finding) {
    Stage *stage = findings->stage;
    Record *record = finding->record;
    if (!record->accepted &&
        !has_room(findings, findings->counted, findings->reported_failure, is_failure(finding)))
        return;
    Described described;
    describe(findings, finding, stage->run->cache.settings.extras.colours, &described);
    if (finding->view) {
        record->scene = &finding->view->overview;
        record->home = overview_of(findings, 0);
    } else if (stage->scene->file)
        record->scene = overview_of(findings, isfinite(finding->contact) ? finding->contact : 0);
    if (record->accepted)
        run_emit_accepted(stage->run, record);
    else
        emit(findings, finding);
    release(&described);
}

void finding_free(Finding *finding) {
    free(finding->record);
    free(finding->sides[0].joined.items);
    free(finding->sides[1].joined.items);
}

static void report_all(Findings *findings, Finding *items, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!findings->stage->run->stopped)
            report(findings, &items[i]);
        finding_free(&items[i]);
    }
}

static void report_held(Findings *findings) {
    report_all(findings, findings->held.items, findings->held.count);
    findings->held.count = 0;
}

void findings_add_error(Findings *findings, const Error *error) {
    report_held(findings);
    findings->failures++;
    if (findings->observer)
        findings->observer->error(findings->observer->context, error);
    else
        run_emit_error(findings->stage->run, error, findings->stage->scene->file);
}

static int compare_frames(FrameRef a, FrameRef b) {
    return a.sprite != b.sprite ? ORDER(a.sprite, b.sprite) : ORDER(a.frame, b.frame);
}

/* Misses have no time, so they come last, rule by rule. */
static int by_contact(const void *first, const void *second) {
    const Finding *x = first;
    const Finding *y = second;
    int order = ORDER(x->contact, y->contact);
    for (int side = 0; !order && isfinite(x->contact) && side < 2; side++)
        order = compare_frames(x->sides[side].frame, y->sides[side].frame);
    return order ? order : ORDER(x->arrival, y->arrival);
}

/* Sorts those that wait, and keeps the ones that could still be reported. */
static void thin_out(Findings *findings) {
    LIST_SORT(&findings->waiting, by_contact);
    size_t kept = 0;
    uint64_t counted = 0;
    bool failed = false;
    for (size_t i = 0; i < findings->waiting.count; i++) {
        Finding finding = findings->waiting.items[i];
        bool accepted = finding.record->accepted;
        if (!accepted && !has_room(findings, counted, failed, is_failure(&finding))) {
            finding_free(&finding);
            continue;
        }
        findings->waiting.items[kept++] = finding;
        if (accepted)
            continue;
        counted++;
        failed = failed || is_failure(&finding);
        findings->last_contact = finding.contact;
        findings->last_kept = finding.sides[0].frame.sprite;
    }
    findings->waiting.count = kept;
    findings->full = !has_room(findings, counted, failed, true);
}

bool findings_too_late(const Findings *findings, double contact, SpriteId a) {
    return findings->full && (contact > findings->last_contact ||
                              (contact == findings->last_contact && a > findings->last_kept));
}

void finding_take_copies(Finding *finding) {
    finding->record = memcpy(must_allocate(finding->size), finding->record, finding->size);
    for (int side = 0; side < 2; side++) {
        SpriteIds borrowed = finding->sides[side].joined;
        finding->sides[side].joined = (SpriteIds){0};
        for (size_t i = 0; i < borrowed.count; i++)
            LIST_ADD(&finding->sides[side].joined, borrowed.items[i]);
    }
}

static bool is_accepted(const Findings *findings, const Finding *finding) {
    const Stage *stage = findings->stage;
    if (!stage->run->baseline || finding->record->kind == &LOST_RECORD)
        return false;
    Described described;
    describe(findings, finding, false, &described);
    bool accepted = run_accepts(stage->run, finding->record);
    release(&described);
    return accepted;
}

void findings_add(Findings *findings, Finding finding) {
    Run *run = findings->stage->run;
    if (findings->observer) {
        findings->failures += is_failure(&finding);
        if (is_failure(&finding))
            findings->observer->failure(findings->observer->context, &finding);
        return;
    }
    bool accepted = finding.record->accepted = is_accepted(findings, &finding);
    findings->failures += is_failure(&finding) && !accepted;
    if (accepted && !run->settings.illustrates)
        return;
    finding_take_copies(&finding);
    if (findings->stage->steps < 0) {
        enum { MOST_HELD = 1 << 15 };
        LIST_ADD(&findings->held, finding);
        /* Under a limit, what has been reported decides how far the search goes. */
        if (run_has_turn(run) || run->settings.max_hits || run->settings.status_only ||
            findings->held.count == MOST_HELD)
            report_held(findings);
        return;
    }
    finding.arrival = findings->arrivals++;
    LIST_ADD(&findings->waiting, finding);
    size_t count = findings->waiting.count;
    bool has_doubled = !(count & (count - 1));
    if (run->settings.max_hits && count > 2 * run->settings.max_hits && has_doubled)
        thin_out(findings);
}

void findings_add_clean_rule(Findings *findings, const Rule *rule, bool skipped) {
    if (findings->observer)
        return;
    findings->stage->run->totals.skipped += skipped;
    const Scene *scene = findings->stage->scene;
    LIST_ADD(&findings->clean_rules, (RuleRecord){{&RULE_RECORD, .file = scene->file,
                                                   .level = scene->name, .rule = rule->name},
                                                  skipped});
}

void findings_finish(Findings *findings) {
    const Scene *scene = findings->stage->scene;
    Run *run = findings->stage->run;
    thin_out(findings);
    report_held(findings);
    report_all(findings, findings->waiting.items, findings->waiting.count);
    for (size_t i = 0; i < findings->clean_rules.count; i++) {
        RuleRecord record = findings->clean_rules.items[i];
        /* On the command line, findings stand side by side in place of the whole. */
        record.record.scene =
            scene->file || !findings->reported_any ? overview_of(findings, 0) : NULL;
        run_emit(run, &record.record);
    }
    free(findings->waiting.items);
    free(findings->held.items);
    free(findings->clean_rules.items);
    overview_free(&findings->view);
}
