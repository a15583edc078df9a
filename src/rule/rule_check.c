#include "rule/rule_check.h"

#include "rule/kinds.h"
#include "stage/overview.h"

static bool verify_shapes(const Selection *side, const Selection *others, Stage *stage,
                          Error *error) {
    SpriteId id;
    for (SelectionCursor cursor = {0}; selection_next(side, stage->scene, &cursor, &id);) {
        if (stage_entry(stage, id)->is_shape ||
            others->count <= selection_has(others, stage->scene, id))
            continue;
        error_set(error, "%s: %s", scene_sprite_name(stage->scene, id, true, &stage->names[0][0]),
                  spritehit_status_message(SPRITEHIT_NOT_A_SHAPE));
        return stage_fail_at(stage, scene_entry_of(stage->scene, id)->line, error);
    }
    return true;
}

/* Holds every sprite of `others` that has several frames to the first such one of `side`. */
static bool verify_lockstep(const Selection *side, const Selection *others, const Stage *stage,
                            Error *error) {
    size_t at = 0;
    while (at < side->loose.count && !stage_is_plural(stage, loose_id(side->loose.items[at])))
        at++;
    for (size_t i = 0; at < side->loose.count && i < others->loose.count; i++) {
        uint32_t one = side->loose.items[at];
        uint32_t other = others->loose.items[i];
        if (stage_is_plural(stage, loose_id(other)) &&
            stage->entries[one].frame_count != stage->entries[other].frame_count) {
            const SceneEntry *entries = stage->scene->entries.items;
            error_set(error,
                      "--lockstep needs equal counts, but %.400s has %u frames and %.400s %u",
                      entries[one].name, stage->entries[one].frame_count, entries[other].name,
                      stage->entries[other].frame_count);
            return stage_fail_at(stage, entries[one].line, error);
        }
    }
    return true;
}

bool rule_check_select_others(RuleCheck *check, Error *error) {
    bool is_part = check->is_in_a_part;
    const Rule *rule = check->rule;
    SelectionTerms of_b = {is_part, .takes_points = rule_kind(rule)->compares_likes};
    SelectionTerms of_starts = {is_part, .takes_points = true, .may_be_nothing = true};
    return (check->b = stage_select(check->stage, rule->b, of_b, error)) &&
           (check->from = stage_select(check->stage, rule->from, of_starts, error));
}

const char *rule_check_lacks(const RuleCheck *check) {
    const Rule *rule = check->rule;
    for (size_t i = 0; i < rule->b.count; i++)
        if (!check->b->matched.items[i] && !rule_may_lack(rule, rule->b.items[i]))
            return rule->b.items[i];
    for (size_t i = 0; i < rule->from.count; i++)
        if (!check->from->matched.items[i] && !rule_may_lack(rule, rule->from.items[i]))
            return rule->from.items[i];
    return NULL;
}

bool rule_check_prepare(const RuleCheck *check, Error *error) {
    return selection_prepare(check->a, check->stage, error) &&
           selection_prepare(check->b, check->stage, error) &&
           (!check->from || selection_prepare(check->from, check->stage, error));
}

bool rule_check_verify(const RuleCheck *check, Error *error) {
    Stage *stage = check->stage;
    const Question *question = check->question;
    bool by_shape =
        question->query.method == SPRITEHIT_BY_SHAPE && question->expect != EXPECT_INSIDE;
    Selection *const sides[2] = {check->a, check->b};
    if (!rule_check_prepare(check, error))
        return false;
    for (int i = 0; i < 2; i++)
        if ((by_shape && !verify_shapes(sides[i], sides[!i], stage, error)) ||
            (stage->run->cache.settings.lockstep &&
             !verify_lockstep(sides[i], sides[!i], stage, error)))
            return false;
    return true;
}

void rule_check_run(RuleCheck *check) {
    assert(check->a->prepared && check->b->prepared);
    RULE_FUNCTIONS[check->rule->kind](check);
}

static const Scene *own_scene(const RuleCheck *check) {
    return (check->home ? check->home : check->stage)->scene;
}

void rule_check_add(const RuleCheck *check, Finding *draft) {
    Record *record = &draft->record;
    record->rule = check->rule->name;
    record->file = own_scene(check)->file;
    record->level = own_scene(check)->name;
    if (record->file)
        record->backdrop = (Backdrop){stage_overview(check->stage),
                                      .rule = check->rule->b.count ? check->rule : NULL};
    if (check->home) {
        record->to = check->stage->scene->file;
        record->to_level = check->stage->scene->name;
        record->backdrop.home = stage_overview(check->home);
        record->backdrop.door = check->door;
    }
    findings_add(check->findings, check->stage, draft);
}

void rule_check_add_fault(const RuleCheck *check, FaultRecord fault, Subject a, Subject b) {
    fault.expect = rule_kind(check->rule)->name;
    rule_check_add(check, &(Finding){.fault = fault, .sides = {a, b}, .contact = INFINITY});
}

void rule_check_add_error(const RuleCheck *check, const Error *error) {
    findings_add_error(check->findings, own_scene(check)->file, error);
}

/* Once a failure has settled the exit status, only an error could change it. */
static bool is_settled(const RuleCheck *check) {
    const Stage *stage = check->stage;
    double widest = stage->longest_side + 2 * check->question->query.clearance + 4;
    bool could_pass_a_limit = stage->steps >= 0 || check->question->query.measure ||
                              widest * widest > SPRITEHIT_MAX_SCANNED;
    return stage->run->settings.status_only && stage->run->totals.failed && !could_pass_a_limit;
}

bool rule_check_goes_on(RuleCheck *check) {
    bool may_fail = check->question->expect != EXPECT_ANY;
    bool goes_on =
        !(may_fail ? check->findings->wants_no_failures : check->findings->wants_no_passes) &&
        !is_settled(check);
    check->cut_short = check->cut_short || !goes_on;
    return goes_on;
}

bool are_one_thing(const RuleCheck *check, SpriteId a, SpriteId b) {
    const Scene *scene = check->stage->scene;
    const Cell *cell_a = scene_cell_of(scene, a);
    const Cell *cell_b = scene_cell_of(scene, b);
    if (cell_a || cell_b)
        return cell_a && cell_b && cell_a->column == cell_b->column && cell_a->row == cell_b->row &&
               scene_entry_of(scene, a)->thing == scene_entry_of(scene, b)->thing;
    uint32_t thing = selection_thing_of(check->a, scene, a);
    for (uint32_t other = selection_thing_of(check->b, scene, b);
         other && other != check->b->passed_over; other = scene_thing(scene, other)->holder)
        if (other == thing)
            return true;
    return a == b;
}
