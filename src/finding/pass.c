#include "finding/pass.h"

#include "finding/baseline.h"
#include "record/rule.h"
#include "run/crew.h"
#include "run/pair.h"
#include "stage/overview.h"

/* A level may have millions of findings, so a long list is passed on in pieces of this length. */
enum { MOST_WAITING = 1 << 13 };

static int by_place(const void *first, const void *second) {
    const Identity *a = first;
    const Identity *b = second;
    int order = a->box.x0 != b->box.x0 ? ORDER(a->box.x0, b->box.x0) : ORDER(a->box.y0, b->box.y0);
    return order ? order : ORDER(a->order, b->order);
}

/* Gives the findings of one level their ids, and marks those that the baseline accepts. */
static void judge(Run *run, Baseline *baseline, Identities *found) {
    if (!found->count)
        return;
    for (size_t i = 0; i < found->count; i++) {
        found->items[i].order = i;
        found->items[i].reported->accepted = baseline;
    }
    /* The order of things in their file must not decide which of two that look alike gets
     * which id. */
    LIST_SORT(found, by_place);
    run_await_turn(run);
    if (baseline)
        baseline_match(baseline, found);
    Identity *const end = found->items + found->count;
    for (const Identity *each = found->items; each < end; each++)
        each->reported->accepted &= each->entry != NULL;
    for (const Identity *each = found->items; each < end; each++)
        if (each->reported->severity && !*each->reported->id &&
            each->record->kind == each->reported->kind)
            ids_give(run->ids, each, each->reported->accepted ? each->entry->texts[ID_TEXT] : "");
    if (baseline)
        baseline_take_down(baseline, found);
}

static bool needs_judging(const Run *run, const Record *record) {
    return record_is_a_failure(record) &&
           (run->baseline || (record->severity && !run->settings.status_only));
}

bool pass_accepts(Run *run, Record *record) {
    if (!needs_judging(run, record))
        return false;
    Arena arena = {0};
    Identity identity = identity_of_record(record, &arena);
    judge(run, run->baseline, &(Identities){&identity, 1, 0});
    arena_free(&arena);
    run->totals.accepted += record->accepted;
    return record->accepted;
}

static void judge_findings(Run *run, Baseline *baseline, const Findings *findings) {
    Identities found = {0};
    Arena arena = {0};
    for (size_t i = 0; i < findings->list.count; i++) {
        Finding *finding = findings->list.items[i];
        if (finding && finding->cells.count)
            finding->record.places = (Places){finding->cells.items, finding->cells.count};
        if (finding && !finding->is_judged && needs_judging(run, &finding->record))
            identities_add(&found, finding, &arena);
    }
    judge(run, baseline, &found);
    free(found.items);
    arena_free(&arena);
}

void pass_over(Run *run, Findings *findings) {
    judge_findings(run, NULL, findings);
    findings_free(findings);
}

void pass_weigh(const Run *run, Record *record) {
    if (!record->severity)
        record->severity = SEVERITY_ERROR;
    record->only_warns = record->severity == SEVERITY_WARNING && !run->settings.is_strict;
}

/* A plain fault gets its message last, since that tells how many were merged into it. */
static void emit(Run *run, Record *record) {
    FaultRecord *fault = (FaultRecord *)as_fault(record);
    Bytes message = {0};
    if (fault && fault->is_plain) {
        fault_say_message(&message, record);
        fault->message = message.items;
    }
    if (record->accepted)
        run_emit_accepted(run, record);
    else if (record->kind == &PAIR_RECORD)
        pair_emit(run, as_pair(record));
    else
        run_emit(run, record);
    free(message.items);
}

void pass_alone(Run *run, FaultRecord fault) {
    pass_weigh(run, &fault.record);
    pass_accepts(run, &fault.record);
    emit(run, &fault.record);
}

void pass_count_stale(Run *run) {
    run->totals.has_baseline = run->baseline;
    run->totals.stale = run->baseline ? baseline_count_stale(run->baseline) : 0;
}

/* Only a report that illustrates shows accepted findings, so for any other they are dropped. */
static void accept(Pass *pass) {
    Run *run = pass->stage->run;
    Findings *findings = &pass->findings;
    size_t kept = 0;
    judge_findings(run, run->baseline, findings);
    for (size_t i = 0; i < findings->list.count; i++) {
        Finding *finding = findings->list.items[i];
        if (!finding)
            continue;
        if (finding->record.severity)
            pass_weigh(run, &finding->record);
        run->totals.accepted += !finding->is_judged && finding->record.accepted;
        if (!finding->is_judged && !finding->record.accepted)
            pass->has_failed[finding->rule] |= record_outcome(&finding->record) <= OUTCOME_WARNED;
        finding->is_judged = true;
        if (finding->record.accepted && !run->settings.illustrates)
            finding_free(finding);
        else
            findings->list.items[kept++] = finding;
    }
    findings->list.count = kept;
}

static int compare_frames(FrameRef a, FrameRef b) {
    return a.sprite != b.sprite ? ORDER(a.sprite, b.sprite) : ORDER(a.frame, b.frame);
}

/* Errors come first. Misses have no time, so they come last, rule by rule. */
static int by_contact(const void *first, const void *second) {
    const Finding *x = *(Finding *const *)first;
    const Finding *y = *(Finding *const *)second;
    int order = ORDER(x->contact, y->contact);
    for (int side = 0; !order && isfinite(x->contact) && side < 2; side++)
        order = compare_frames(x->sides[side].frame, y->sides[side].frame);
    return order ? order : ORDER(x->arrival, y->arrival);
}

static int by_harm(const void *first, const void *second) {
    const Finding *x = *(Finding *const *)first;
    const Finding *y = *(Finding *const *)second;
    int order = ORDER(x->record.severity, y->record.severity);
    if (!order)
        order = ORDER(x->harm, y->harm);
    return order ? order : ORDER(x->arrival, y->arrival);
}

static bool fails_the_run(const Finding *finding) {
    return record_outcome(&finding->record) == OUTCOME_FAILED;
}

static bool has_motion(const Pass *pass) {
    return pass->stage->steps >= 0;
}

/* --max-hits never hides the first failure, or the run would pass. */
static bool has_room(const Pass *pass, uint64_t counted, bool has_failure, bool is_failure) {
    uint64_t limit = pass->stage->run->settings.max_hits;
    return !limit || counted < limit || (is_failure && !has_failure);
}

static bool counts_as_a_hit(const Finding *finding) {
    return !finding->record.accepted && finding->record.kind != &ERROR_RECORD;
}

/* Ranks the findings, and drops those that --max-hits has no room for. */
static void rank(Pass *pass) {
    Findings *findings = &pass->findings;
    if (has_motion(pass))
        LIST_SORT(&findings->list, by_contact);
    else if (pass->stage->run->world)
        LIST_SORT(&findings->list, by_harm);
    uint64_t counted = pass->counted;
    bool has_failure = pass->reported_failure;
    size_t kept = 0;
    for (size_t i = 0; i < findings->list.count; i++) {
        Finding *finding = findings->list.items[i];
        if (counts_as_a_hit(finding) &&
            !has_room(pass, counted, has_failure, fails_the_run(finding))) {
            finding_free(finding);
            continue;
        }
        findings->list.items[kept++] = finding;
        if (!counts_as_a_hit(finding))
            continue;
        counted++;
        has_failure = has_failure || fails_the_run(finding);
        findings->cut_off_time = finding->contact;
        findings->cut_off_sprite = finding->sides[0].frame.sprite;
    }
    findings->list.count = kept;
    findings->has_a_cut_off = has_motion(pass) && !has_room(pass, counted, has_failure, true);
}

static void emit_counted(Pass *pass, Record *record) {
    Run *run = pass->stage->run;
    record->is_last_allowed = ++pass->counted == run->settings.max_hits;
    run->totals.at_max_hits |= record->is_last_allowed;
    pass->reported_failure |= record_outcome(record) == OUTCOME_FAILED;
    emit(run, record);
}

static void print(Pass *pass) {
    Run *run = pass->stage->run;
    Findings *findings = &pass->findings;
    for (size_t i = 0; i < findings->list.count && !run->stopped; i++) {
        Finding *finding = findings->list.items[i];
        if (finding->record.kind == &ERROR_RECORD) {
            run_emit_error_record(run, &finding->error);
            continue;
        }
        /* A scene with motion is pictured at the moment of its first finding. */
        if (!pass->showed_any && pass->stage->scene->file && isfinite(finding->contact))
            stage_overview(pass->stage)->time = finding->contact;
        pass->showed_any = true;
        if (finding->record.accepted)
            emit(run, &finding->record);
        else
            emit_counted(pass, &finding->record);
    }
    findings_clear(findings);
    findings->wants_no_passes = run->stopped || !has_room(pass, pass->counted, true, false);
    findings->wants_no_failures =
        run->stopped || !has_room(pass, pass->counted, pass->reported_failure, true);
}

/* With motion, a later finding may rank before all the others, so none is printed until the end. */
static void relieve(Findings *findings) {
    Pass *pass = findings->owner;
    accept(pass);
    rank(pass);
    if (has_motion(pass))
        findings->due = 2 * findings->list.count + 2;
    else
        print(pass);
}

/* Under a limit, and when only the exit status counts, each finding decides how far the search
 * goes. */
static size_t first_due(const Pass *pass) {
    const Settings *settings = &pass->stage->run->settings;
    /* A game's findings are ranked by their harm, and its rules do not run in that order. */
    if (pass->stage->run->world)
        return SIZE_MAX;
    /* Whether a level has shifted shows only from all its findings together. */
    if (pass->stage->run->baseline)
        return SIZE_MAX;
    if (has_motion(pass))
        return settings->max_hits ? 2 * settings->max_hits : SIZE_MAX;
    return settings->max_hits || settings->status_only ? 1 : MOST_WAITING;
}

void pass_open(Pass *pass, Stage *stage, const Rules *rules) {
    *pass = (Pass){{relieve, .owner = pass},
                   stage,
                   rules,
                   .has_failed = ARENA_NEW(&stage->arena, bool, rules->count)};
    pass->findings.due = first_due(pass);
}

static Record record_about(const Pass *pass, size_t rule, const RecordKind *kind) {
    const Scene *scene = pass->stage->scene;
    return (Record){kind, .file = scene->file, .level = scene->name,
                    .rule = pass->rules->items[rule].name};
}

/* Fails if the baseline knows that something was checked here, and nothing is any more. */
static bool loses(Pass *pass, Record lost, bool is_checked) {
    if (!baseline_loses(pass->stage->run->baseline, &lost, is_checked))
        return false;
    Run *run = pass->stage->run;
    pass_weigh(run, &lost);
    run_await_turn(run);
    ids_give(run->ids, &(Identity){&lost, &lost, lost.rule ? lost.rule : "", .what = "lost"}, "");
    baseline_forget_if_chosen(run->baseline, &lost);
    if (has_room(pass, pass->counted, pass->reported_failure, true))
        emit_counted(pass, &lost);
    return true;
}

static void tell_baseline(Pass *pass, size_t rule, const RuleOutcome *outcome) {
    Record place = record_about(pass, rule, &LOST_RECORD);
    place.severity = pass->rules->items[rule].severity;
    if (!outcome->cut_short)
        baseline_note_finished(pass->stage->run->baseline, &place);
    if (!pass->rules->items[rule].standard)
        pass->has_failed[rule] |= loses(pass, place, outcome->things);
}

/* A standard check is never lost, but the level that it ran in can be. */
static void tell_baseline_of_the_level(Pass *pass) {
    const Stage *stage = pass->stage;
    Record place = {&LOST_RECORD, .file = stage->scene->file, .level = stage->scene->name};
    baseline_note_finished(stage->run->baseline, &place);
    loses(pass, place, stage_place_in_world(stage)->standing == IS_A_LEVEL);
}

static void tell_of_a_clean_rule(Pass *pass, size_t rule, const RuleOutcome *outcome) {
    Run *run = pass->stage->run;
    /* Nobody wants to hear that each rule of a project skipped each of its menus and prefabs. */
    bool goes_unsaid =
        run->settings.is_for_a_project && outcome->need_not_apply && !outcome->compared;
    if (goes_unsaid || pass->has_failed[rule] || (outcome->cut_short && outcome->compared))
        return;
    RuleRecord record = {record_about(pass, rule, &RULE_RECORD), !outcome->compared};
    /* On the command line, findings stand side by side in place of the whole. */
    if (pass->stage->scene->file || !pass->counted)
        record.record.backdrop.scene = stage_overview(pass->stage);
    run->totals.skipped += record.skipped;
    run_emit(run, &record.record);
}

void pass_close(Pass *pass, const RuleOutcome *outcomes) {
    /* Measuring a level loads its art, which is better done before this thread's turn than
     * in it. */
    const Overview *scene = pass->stage->overview;
    if (scene && pass->stage->run->settings.illustrates)
        scene->area(scene->context);
    accept(pass);
    rank(pass);
    print(pass);
    if (pass->stage->run->baseline && pass->stage->run->world)
        tell_baseline_of_the_level(pass);
    for (size_t i = 0; pass->stage->run->baseline && i < pass->rules->count; i++)
        if (outcomes[i].was_applied)
            tell_baseline(pass, i, &outcomes[i]);
    for (size_t i = 0; i < pass->rules->count; i++)
        if (outcomes[i].was_applied)
            tell_of_a_clean_rule(pass, i, &outcomes[i]);
    findings_free(&pass->findings);
}
