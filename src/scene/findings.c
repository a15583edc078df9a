#include "scene/findings.h"

#include "record/rule.h"
#include "run/crew.h"
#include "run/pair.h"

static bool is_failure(const Finding *finding) {
    return !finding->record.ok;
}

/* --max-hits never hides the first failure, or the run would pass. */
static bool has_room(const Findings *findings, uint64_t reported, bool failed, bool failure) {
    uint64_t limit = findings->world->run->settings.max_hits;
    return !limit || reported < limit || (failure && !failed);
}

bool findings_wanted(const Findings *findings, Expect expect) {
    return !findings->world->run->stopped &&
           has_room(findings, findings->counted, findings->reported_failure, expect != EXPECT_ANY);
}

static const Overview *overview_of(Findings *findings, double time) {
    if (!findings->view.world)
        overview_init(&findings->view, findings->world, time);
    return &findings->view.overview;
}

static double contact_of(const Finding *finding) {
    const PairRecord *record = &finding->record;
    bool has_time = record->record.kind == &PAIR_RECORD && record->encounter.result.collide;
    return !has_time ? INFINITY : record->steps < 0 ? 0 : record->encounter.contact;
}

static void report(Findings *findings, Finding *finding) {
    LoadedScene *world = findings->world;
    Run *run = world->run;
    PairRecord *record = &finding->record;
    if (!record->record.accepted &&
        !has_room(findings, findings->counted, findings->reported_failure, is_failure(finding)))
        return;
    ReportedSprite a;
    ReportedSprite b;
    SpritehitGroup *group = NULL;
    world_report(world, finding->a, 0, &a);
    if (finding->has_b)
        world_report(world, finding->b, 1, &b);
    if (finding->cells.count && run->cache.settings.extras.colours)
        group = world_join(world, finding->cells.items, finding->cells.count, &b.mover);
    record->a = &a;
    record->b = finding->has_b ? &b : NULL;
    if (world->scene->file)
        record->record.scene =
            overview_of(findings, isfinite(contact_of(finding)) ? contact_of(finding) : 0);
    if (record->record.accepted) {
        run_emit_accepted(run, &record->record);
    } else {
        record->record.load_ns = record->record.kind == &PAIR_RECORD
                                     ? world_claim_load_ns(world, finding->a.sprite) +
                                           world_claim_load_ns(world, finding->b.sprite)
                                     : 0;
        pair_emit(run, record);
        findings->reported_any = true;
        findings->reported_failure = findings->reported_failure || is_failure(finding);
        run->totals.at_max_hits |= ++findings->counted == run->settings.max_hits;
    }
    spritehit_group_free(group);
}

static void report_all(Findings *findings, Finding *items, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!findings->world->run->stopped)
            report(findings, &items[i]);
        free(items[i].cells.items);
    }
}

static void report_held(Findings *findings) {
    report_all(findings, findings->held.items, findings->held.count);
    findings->held.count = 0;
}

void findings_add_error(Findings *findings, const Error *error) {
    report_held(findings);
    findings->failures++;
    run_emit_error(findings->world->run, error, findings->world->scene->file);
}

static int compare_frames(FrameRef a, FrameRef b) {
    return a.sprite != b.sprite ? ORDER(a.sprite, b.sprite) : ORDER(a.frame, b.frame);
}

/* Misses have no time, so they come last, rule by rule. */
static int by_contact(const void *first, const void *second) {
    const Finding *x = first;
    const Finding *y = second;
    int order = ORDER(contact_of(x), contact_of(y));
    if (!order && isfinite(contact_of(x)) && !(order = compare_frames(x->a, y->a)))
        order = compare_frames(x->b, y->b);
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
        bool accepted = finding.record.record.accepted;
        if (!accepted && !has_room(findings, counted, failed, is_failure(&finding))) {
            free(finding.cells.items);
            continue;
        }
        findings->waiting.items[kept++] = finding;
        if (accepted)
            continue;
        counted++;
        failed = failed || is_failure(&finding);
        findings->last_contact = contact_of(&finding);
        findings->last_kept = finding.a.sprite;
    }
    findings->waiting.count = kept;
    findings->full = !has_room(findings, counted, failed, true);
}

bool findings_too_late(const Findings *findings, double contact, SpriteId a) {
    return findings->full && (contact > findings->last_contact ||
                              (contact == findings->last_contact && a > findings->last_kept));
}

void findings_add(Findings *findings, Finding *finding) {
    const Scene *scene = findings->world->scene;
    Run *run = findings->world->run;
    Record *record = &finding->record.record;
    record->file = scene->file;
    record->level = scene->name;
    record->line = finding->record.a->line;
    record->accepted = run_accepts(run, record);
    findings->failures += is_failure(finding) && !record->accepted;
    if (record->accepted && !run->settings.illustrates) {
        free(finding->cells.items);
        return;
    }
    if (findings->world->steps < 0) {
        enum { MOST_HELD = 1 << 15 };
        LIST_ADD(&findings->held, *finding);
        /* Under a limit, what has been reported decides how far the search goes. */
        if (run_has_turn(run) || run->settings.max_hits || run->settings.status_only ||
            findings->held.count == MOST_HELD)
            report_held(findings);
        return;
    }
    finding->arrival = findings->arrivals++;
    LIST_ADD(&findings->waiting, *finding);
    size_t count = findings->waiting.count;
    if (run->settings.max_hits && count > 2 * run->settings.max_hits && !(count & (count - 1)))
        thin_out(findings);
}

void findings_add_clean_rule(Findings *findings, const Rule *rule, bool skipped) {
    findings->world->run->totals.skipped += skipped;
    LIST_ADD(&findings->clean_rules, (RuleResult){rule->name, skipped});
}

void findings_finish(Findings *findings) {
    const Scene *scene = findings->world->scene;
    Run *run = findings->world->run;
    thin_out(findings);
    report_held(findings);
    report_all(findings, findings->waiting.items, findings->waiting.count);
    for (size_t i = 0; i < findings->clean_rules.count; i++) {
        RuleResult result = findings->clean_rules.items[i];
        RuleRecord record = {
            {&RULE_RECORD, .file = scene->file, .level = scene->name, .rule = result.name},
            result.skipped};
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
