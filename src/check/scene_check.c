#include "check/scene_check.h"

#include "base/path.h"
#include "check/door_rule.h"
#include "check/rule_book.h"

static bool a_spells_out(const Rule *rule, const char *file_name) {
    for (size_t i = 0; i < rule->a.count; i++)
        if (selector_spells_out(rule->a.items[i], file_name))
            return true;
    return false;
}

/* A file with no tiles is also a part for a rule that names it, or a scene that it inherits. */
static bool is_a_part(const Scene *scene, const Rule *rule) {
    if (rule->standard)
        return false;
    if (scene->is_part || !scene->could_be_part)
        return scene->is_part;
    FOR_EACH_LABEL (label, scene, scene_lead(scene, scene->root)->labels, 0)
        if (label->kind == LABEL_INSTANCE && a_spells_out(rule, label->text))
            return true;
    return a_spells_out(rule, path_base_name(scene->file));
}

static bool select_sides(RuleCheck *check, Error *error) {
    Stage *stage = check->stage;
    if (stage->selected > 16 * stage->scene->entries.count + (1 << 20))
        stage_forget_selections(stage);
    const Rule *rule = check->rule;
    return (check->a =
                stage_select(stage, rule->a, terms_of_a(rule, check->is_in_a_part), error)) &&
           (rule->to || rule_check_select_others(check, error));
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
    return !checking->are_own && stage_fail_at(checking->stage, 0, error);
}

static bool takes_anything(const Selection *side) {
    for (size_t i = 0; i < side->matched.count; i++)
        if (side->matched.items[i])
            return true;
    return side->count;
}

/* False for a rule that cannot be applied here, though others may be. */
static bool fits_scene(const SceneCheck *checking, RuleCheck *check, RuleOutcome *outcome,
                       Error *error) {
    Stage *stage = checking->stage;
    const Rule *rule = check->rule;
    if (!select_sides(check, error))
        return fail_in_rule(checking, rule, error);
    outcome->matched =
        arena_copy(&stage->arena, check->a->matched.items, rule->a.count * sizeof(bool));
    outcome->has_b = rule->to || takes_anything(check->b);
    const char *idle = NULL;
    if (!checking->is_one_of_many)
        idle = rule_idle_selector(rule, outcome->matched,
                                  checking->is_whole_game && !checking->are_own);
    if (!idle && !check->is_in_a_part)
        idle = lacking_selector(check);
    if (!idle)
        return true;
    error_set(error, "'%.200s' selects nothing", idle);
    selector_suggest(&stage->index, idle, error);
    return fail_in_rule(checking, rule, error);
}

static RuleCheck check_for(const SceneCheck *checking, const Rule *rule) {
    Stage *stage = checking->stage;
    Question *question = arena_copy(&stage->arena, &rule->question, sizeof *question);
    question->prefers_pixels = stage->scene->prefers_pixels && !question->chose_method;
    question->trusts_pixels = stage->scene->collides_by_pixels;
    RuleCheck check = {rule,
                       question,
                       side_in_words(rule->b, &stage->arena),
                       stage,
                       .findings = checking->findings,
                       .is_in_a_part = is_a_part(stage->scene, rule)};
    return check;
}

static bool is_skipped(const RuleCheck *check, const RuleOutcome *outcome) {
    if (!check->a->count)
        return true;
    /* A level with no wall is a finding of its own, and would else be one great leak as well. */
    if (check->rule->standard)
        return rule_walks(check->rule) && !check->rule->to && !check->b->count;
    /* A scene with neither walls nor a start is no place to walk in, and would be one
     * great leak. */
    if (rule_walks(check->rule) && !check->rule->to && check->rule->from.count && !outcome->has_b &&
        !check->from->count)
        return true;
    if (!check->is_in_a_part || check->rule->to)
        return false;
    return rule_walks(check->rule) || !check->b->count || lacking_selector(check);
}

static void add_kind(Strings *kinds, Table *known, const char *kind) {
    if (table_add(known, kind, strlen(kind)))
        LIST_ADD(kinds, kind);
}

/* A standard check takes the things that it excepts as well, and only drops their findings. */
static Names kinds_checked(const RuleCheck *check) {
    Stage *stage = check->stage;
    const Scene *scene = stage->scene;
    const Standard *standard = check->rule->standard;
    const Named *excepted =
        standard && standard->except.count ? stage_name(stage, standard->except) : NULL;
    Strings kinds = {0};
    Table known = {0};
    for (size_t i = 0; i < check->a->loose.count; i++) {
        SpriteId id = loose_id(check->a->loose.items[i]);
        if (scene_entry_of(scene, id)->aspects != 1 << ASPECT_LEVEL &&
            !(excepted && named_holds(excepted, scene, id)))
            add_kind(&kinds, &known, scene_kind_of(scene, selection_thing_of(check->a, scene, id)));
    }
    for (size_t i = 0; i < check->a->layers.count; i++)
        add_kind(&kinds, &known,
                 arena_format(&stage->arena, "cells of %s", check->a->layers.items[i].layer->name));
    Names names = names_joined(&stage->arena, (Names){kinds.items, kinds.count}, (Names){0});
    free(kinds.items);
    table_free(&known, NULL);
    return names;
}

static void apply_rule(const SceneCheck *checking, const RuleCheck *all, RuleCheck *check,
                       RuleOutcome *outcome) {
    const Stage *stage = check->stage;
    uint64_t failures = check->findings->failures;
    uint64_t things;
    selection_count_things(check->a, stage->scene, &things, &outcome->unchecked);
    if (check->rule->to) {
        check_doors(check, (RuleChecks){all, checking->rules->count}, checking->level_names,
                    outcome);
    } else if (!is_skipped(check, outcome)) {
        rule_check_run(check);
        if (check->compared || check->findings->failures > failures)
            outcome->things = things;
    }
    if (outcome->things && stage->run->settings.illustrates)
        outcome->kinds = kinds_checked(check);
    outcome->was_applied = true;
    outcome->compared = check->compared;
    outcome->cut_short = check->cut_short;
    if (check->rule->standard ||
        (stage->run->settings.is_for_a_project && !can_hold_a_level(stage->scene)))
        outcome->need_not_apply = true;
    if (outcome->need_not_apply && !outcome->things)
        outcome->unchecked = 0;
}

static bool names_the_level(const Exclusions *globs, const Scene *scene) {
    for (size_t i = 0; scene->name && i < globs->count; i++)
        if (glob_matches_any_case(globs->items[i].glob, scene->name))
            return true;
    return is_excluded(globs, scene->file);
}

/* A standard check is for levels only. It still counts as applied elsewhere, so that its old
 * findings go stale. */
static bool is_for_this_scene(const Stage *stage, const Rule *rule) {
    return !rule->standard || (stage_place_in_world(stage)->standing == IS_A_LEVEL &&
                               !names_the_level(rule->standard->except_levels, stage->scene));
}

/* Adds what became of a rule of a standard check to what became of the check's first. */
static void fold_outcome(RuleOutcome *first, RuleOutcome *outcome, Arena *arena) {
    first->kinds = names_joined(arena, first->kinds, outcome->kinds);
    first->things += outcome->things;
    first->compared |= outcome->compared;
    first->cut_short |= outcome->cut_short;
    *outcome = (RuleOutcome){.need_not_apply = true};
}

/* Takes the rule out of each check that cannot be applied here. False if the scene is broken. */
static bool verify_rules(const SceneCheck *checking, RuleCheck *checks, RuleOutcome *outcomes,
                         Error *error) {
    for (size_t i = 0; i < checking->rules->count; i++) {
        checks[i] = check_for(checking, &checking->rules->items[i]);
        outcomes[i].need_not_apply = checks[i].is_in_a_part;
        checking->findings->rule = rule_group(checking->rules, i);
        if (!is_for_this_scene(checking->stage, checks[i].rule)) {
            outcomes[i] =
                (RuleOutcome){.was_applied = i == checking->findings->rule, .need_not_apply = true};
            checks[i].rule = NULL;
            continue;
        }
        bool fits = fits_scene(checking, &checks[i], &outcomes[i], error);
        if (fits &&
            (is_skipped(&checks[i], &outcomes[i]) || prepare_sides(&checks[i], true, error)))
            continue;
        if (fits && !checking->stage->run->world)
            return false;
        rule_check_add_error(&checks[i], error);
        checks[i].rule = NULL;
    }
    return true;
}

static bool apply_rules(const SceneCheck *checking, RuleCheck *checks, RuleOutcome *outcomes,
                        Error *error) {
    checking->stage->run->totals.sprites += checking->stage->frame_count;
    for (size_t i = 0; i < checking->rules->count; i++) {
        RuleCheck *check = &checks[i];
        if (!check->rule)
            continue;
        /* The stage may have forgotten the selections that were verified, to save memory. */
        if (!select_sides(check, error) ||
            (!is_skipped(check, &outcomes[i]) && !prepare_sides(check, false, error)))
            return false;
        size_t first = rule_group(checking->rules, i);
        findings_begin_rule(checking->findings, first,
                            check->rule->own || check->rule->kind == RULE_PHYSICS,
                            checking->groups_cells && !check->rule->to);
        apply_rule(checking, checks, check, &outcomes[i]);
        findings_end_rule(checking->findings);
        if (first != i)
            fold_outcome(&outcomes[first], &outcomes[i], &checking->stage->arena);
    }
    return true;
}

/* Every rule is verified before any is applied, so that a broken scene gives no verdict at all. */
const RuleOutcome *scene_check(const SceneCheck *checking) {
    Stage *stage = checking->stage;
    assert(checking->rules->count);
    RuleCheck *checks = ARENA_NEW(&stage->arena, RuleCheck, checking->rules->count);
    RuleOutcome *outcomes = ARENA_NEW(&stage->arena, RuleOutcome, checking->rules->count);
    Error error;
    if (!stage_verify(stage, &error) || !verify_rules(checking, checks, outcomes, &error) ||
        !apply_rules(checking, checks, outcomes, &error))
        findings_add_error(checking->findings, stage->scene->file, &error);
    return outcomes;
}
