#include "check/scene_check.h"

#include "base/path.h"
#include "base/phrases.h"
#include "check/doors.h"
#include "finding/baseline.h"
#include "run/crew.h"

static bool a_spells_out(const Rule *rule, const char *file_name) {
    for (size_t i = 0; i < rule->a.count; i++)
        if (selector_spells_out(rule->a.items[i], file_name))
            return true;
    return false;
}

/* A file with no tiles is also a part for a rule that names it, or a scene that it inherits. */
static bool is_a_part(const Scene *scene, const Rule *rule) {
    if (scene->is_part || !scene->could_be_part)
        return scene->is_part;
    uint32_t chain = scene_lead(scene, scene->root)->labels;
    for (; chain; chain = scene_label_at(scene, chain)->parent) {
        const Label *label = scene_label_at(scene, chain);
        if (label->kind == LABEL_INSTANCE && a_spells_out(rule, label->text))
            return true;
    }
    return a_spells_out(rule, path_base_name(scene->file));
}

static bool select_sides(RuleCheck *check, bool is_part, Error *error) {
    Stage *stage = check->stage;
    if (stage->selected > 16 * stage->scene->entries.count + (1 << 20))
        stage_forget_selections(stage);
    const Rule *rule = check->rule;
    bool stands_in = rule->as && !rule_walks(rule) && !rule->to;
    SelectionTerms of_a = {is_part, .takes_points = true, stands_in ? rule : NULL,
                           .may_be_nothing = false};
    return (check->a = stage_select(stage, rule->a, of_a, error)) &&
           (rule->to || rule_check_select_others(check, is_part, error));
}

/* The other sides of a rule for doors are selected where those lead. */
static const char *lacking_selector(const RuleCheck *check) {
    return check->a->count && !check->rule->to ? rule_check_lacks(check) : NULL;
}

static bool prepare_sides(const RuleCheck *check, bool verifies, Error *error) {
    if (check->rule->to)
        return selection_prepare(check->a, check->stage, error);
    return (verifies ? rule_check_verify : rule_check_prepare)(check, error);
}

static bool fail_in_rule(const SceneCheck *checking, const Rule *rule, Error *error) {
    error_prefix(error, "%.400s", rule->where);
    error->line = rule->line;
    return checking->rules == checking->book->rules && stage_fail_at(&checking->stage, 0, error);
}

static bool takes_anything(const Selection *side) {
    for (size_t i = 0; i < side->matched.count; i++)
        if (side->matched.items[i])
            return true;
    return side->count;
}

/* False for a rule that cannot be applied here, though others may be. */
static bool fits_scene(SceneCheck *checking, RuleCheck *check, RuleOutcome *outcome, Error *error) {
    Stage *stage = &checking->stage;
    const Rule *rule = check->rule;
    if (!select_sides(check, outcome->is_a_part, error))
        return fail_in_rule(checking, rule, error);
    outcome->matched =
        arena_copy(&stage->arena, check->a->matched.items, rule->a.count * sizeof(bool));
    outcome->has_b = rule->to || takes_anything(check->b);
    /* Shared rules may yet find their `a` in another scene. */
    bool is_last_chance = checking->rules != checking->book->rules || stage->run->level_count <= 1;
    const char *idle = NULL;
    if (is_last_chance)
        idle = rule_idle_selector(rule, outcome->matched,
                                  checking->book->is_whole_game && checking->book->rules->count);
    if (!idle && !outcome->is_a_part)
        idle = lacking_selector(check);
    if (!idle)
        return true;
    error_set(error, "'%.200s' selects nothing", idle);
    selector_suggest(&stage->index, idle, error);
    return fail_in_rule(checking, rule, error);
}

static RuleCheck check_for(SceneCheck *checking, const Rule *rule) {
    Stage *stage = &checking->stage;
    Question *question = arena_copy(&stage->arena, &rule->question, sizeof *question);
    question->prefers_pixels = stage->scene->prefers_pixels && !question->chose_method;
    RuleCheck check = {rule, question, side_in_words(rule->b, &stage->arena), stage,
                       .findings = &checking->findings};
    return check;
}

static bool is_skipped(const RuleCheck *check, const RuleOutcome *outcome) {
    if (!check->a->count)
        return true;
    /* A scene with neither walls nor a start is no place to walk in, and would be one great leak.
     */
    if (rule_walks(check->rule) && !check->rule->to && check->rule->from.count && !outcome->has_b &&
        !check->from->count)
        return true;
    if (!outcome->is_a_part || check->rule->to)
        return false;
    return rule_walks(check->rule) || !check->b->count || lacking_selector(check);
}

static void tell_baseline(const RuleCheck *check, const RuleOutcome *outcome) {
    const Scene *scene = check->stage->scene;
    Baseline *baseline = check->stage->run->baseline;
    Record lost = {&LOST_RECORD, .file = scene->file, .level = scene->name,
                   .rule = check->rule->name};
    if (!check->cut_short)
        baseline_note_finished(baseline, &lost);
    if (baseline_loses(baseline, &lost, outcome->things))
        findings_add(check->findings, (Finding){&lost, sizeof lost, .contact = INFINITY});
}

static void apply_rule(SceneCheck *checking, RuleCheck *check, RuleOutcome *outcome) {
    Findings *findings = check->findings;
    uint64_t failures = findings->failures;
    uint64_t things;
    selection_count_things(check->a, check->stage->scene, &things, &outcome->unchecked);
    if (check->rule->to) {
        doors_check(check, checking->book->level_names, outcome);
    } else if (!is_skipped(check, outcome)) {
        rule_check_run(check);
        if (check->compared || findings->failures > failures)
            outcome->things = things;
    }
    outcome->compared = check->compared;
    /* A project's menus are among its scenes, but nobody wants to hear that each rule skipped them.
     */
    if (check->stage->run->settings.is_for_a_project && !can_hold_a_level(check->stage->scene))
        outcome->is_a_part = true;
    if (outcome->is_a_part && !outcome->things)
        outcome->unchecked = 0;
    if (check->stage->run->baseline)
        tell_baseline(check, outcome);
    bool goes_unsaid =
        check->stage->run->settings.is_for_a_project && outcome->is_a_part && !check->compared;
    if (!goes_unsaid && findings->failures == failures && (!check->cut_short || !check->compared))
        findings_add_clean_rule(findings, check->rule, !check->compared);
}

/* Every rule is verified before any is applied, so that a broken scene gives no verdict at all. */
static bool apply_rules(SceneCheck *checking, Error *error) {
    Stage *stage = &checking->stage;
    size_t count = checking->rules->count;
    RuleCheck *checks = ARENA_NEW(&stage->arena, RuleCheck, count);
    for (size_t i = 0; i < count; i++) {
        RuleOutcome *outcome = &checking->outcomes[i];
        checks[i] = check_for(checking, &checking->rules->items[i]);
        outcome->is_a_part = is_a_part(stage->scene, checks[i].rule);
        if (!fits_scene(checking, &checks[i], outcome, error)) {
            findings_add_error(&checking->findings, error);
            checks[i].rule = NULL;
        } else if (!is_skipped(&checks[i], outcome) && !prepare_sides(&checks[i], true, error)) {
            return false;
        }
    }
    stage->run->totals.sprites += stage->frame_count;
    for (size_t i = 0; i < count; i++) {
        RuleCheck *check = &checks[i];
        RuleOutcome *outcome = &checking->outcomes[i];
        if (!check->rule)
            continue;
        /* The stage may have forgotten the selections of the first pass, to save memory. */
        if (!select_sides(check, outcome->is_a_part, error))
            return false;
        if (!is_skipped(check, outcome) && !prepare_sides(check, false, error))
            return false;
        apply_rule(checking, check, outcome);
    }
    return true;
}

void scene_check_open(SceneCheck *checking, Run *run, const Scene *scene, const RuleBook *book) {
    *checking =
        (SceneCheck){.findings.stage = &checking->stage, .rules = book->rules, .book = book};
    stage_open(&checking->stage, run, scene);
}

void scene_check_try(SceneCheck *checking, const Rule *rule, const Observer *observer,
                     RuleOutcome *outcome) {
    RuleCheck check = check_for(checking, rule);
    Error error;
    *outcome = (RuleOutcome){.is_a_part = is_a_part(checking->stage.scene, rule)};
    checking->findings.observer = observer;
    if (fits_scene(checking, &check, outcome, &error) &&
        (is_skipped(&check, outcome) || prepare_sides(&check, true, &error)))
        apply_rule(checking, &check, outcome);
    else
        findings_add_error(&checking->findings, &error);
    checking->findings.observer = NULL;
}

void scene_check_close(SceneCheck *checking) {
    stage_free(&checking->stage);
}

void scene_check(Run *run, const Scene *scene, const Rules *rules, RuleBook *book) {
    SceneCheck checking;
    scene_check_open(&checking, run, scene, book);
    checking.rules = rules;
    checking.outcomes = ARENA_NEW(&checking.stage.arena, RuleOutcome, rules->count);
    Error error;
    if (!stage_verify(&checking.stage, &error) || !apply_rules(&checking, &error))
        findings_add_error(&checking.findings, &error);
    findings_finish(&checking.findings);
    run_await_turn(run);
    rule_book_add(book, scene, rules, checking.outcomes);
    scene_check_close(&checking);
}
