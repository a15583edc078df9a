#include "rule/rule_check.h"

#include "rule/kinds.h"
#include "stage/overview.h"
#include "stage/roles.h"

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

SelectionTerms terms_of_climbs(const Rule *rule) {
    return (SelectionTerms){.takes_points = true,
                            .may_be_nothing = true,
                            .usual_aspect = rule->standard ? ASPECT_THING : ASPECT_ART};
}

bool rule_check_select_others(RuleCheck *check, Error *error) {
    bool is_part = check->is_in_a_part;
    const Rule *rule = check->rule;
    SelectionTerms of_b = {is_part, .takes_points = rule_kind(rule)->compares_likes};
    SelectionTerms of_starts = {is_part, .takes_points = true, .may_be_nothing = true};
    SelectionTerms of_others = {is_part, .may_be_nothing = true};
    of_b.except = rule->standard ? (Names){0} : rule->platforms;
    return (check->b = stage_select(check->stage, rule->b, of_b, error)) &&
           (check->from = stage_select(check->stage, rule->from, of_starts, error)) &&
           (check->platforms = stage_select(check->stage, rule->platforms, of_others, error)) &&
           (check->climbs =
                stage_select(check->stage, rule->climbs.all, terms_of_climbs(rule), error)) &&
           (check->hazards = stage_select(check->stage, rule->hazards, of_others, error));
}

const char *rule_check_lacks(const RuleCheck *check) {
    const Rule *rule = check->rule;
    const Names sides[] = {rule->b, rule->from, rule->platforms, rule->hazards, rule->climbs.all};
    const Selection *const selections[] = {check->b, check->from, check->platforms, check->hazards,
                                           check->climbs};
    for (size_t side = 0; side < COUNT_OF(sides); side++)
        for (size_t i = 0; i < sides[side].count; i++)
            if (!selections[side]->matched.items[i] && !rule_may_lack(rule, sides[side].items[i]))
                return sides[side].items[i];
    return NULL;
}

bool rule_check_prepare(const RuleCheck *check, Error *error) {
    Selection *const sides[] = {check->a,         check->b,       check->from,
                                check->platforms, check->hazards, check->climbs};
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        if (sides[i] && !selection_prepare(sides[i], check->stage, error))
            return false;
    return true;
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

const char *mistake_of_placing(const RuleCheck *check, uint32_t thing) {
    Stage *stage = check->stage;
    const char *saved_in = scene_thing(stage->scene, thing)->saved_in;
    if (!check->rule->standard)
        return NULL;
    return saved_in ? saved_in : arena_format(&stage->arena, "thing %u", thing);
}

/* Under a standard check, a finding about where a door leads is excepted or warned of by
 * the door. */
static bool names_subject(const RuleCheck *check, Names selectors, const Finding *draft) {
    Stage *stage = check->home ? check->home : check->stage;
    SpriteId sprite = check->home ? check->door_sprite : draft->sides[0].frame.sprite;
    return selectors.count && draft->sides[0].thing &&
           named_holds(stage_name(stage, selectors), stage->scene, sprite);
}

/* False if the finding is excepted. */
static bool put_in_standard_words(const RuleCheck *check, Finding *draft) {
    const Standard *standard = check->rule->standard;
    Stage *stage = check->stage;
    FaultRecord *fault = &draft->fault;
    assert(as_fault(&draft->record));
    if (names_subject(check, standard->except, draft) ||
        (fault->is_a_consequence && names_subject(check, standard->excused, draft)))
        return false;
    if (names_subject(check, standard->warn, draft))
        draft->record.severity = SEVERITY_WARNING;
    if (standard->complaint && !rule_check_only_counts(check))
        fault->words = arena_format(&stage->arena, "%s%s", standard->complaint,
                                    fault->shortfall ? fault->shortfall : "");
    const char *saved_in =
        draft->sides[0].thing ? scene_thing(stage->scene, draft->sides[0].thing)->saved_in : NULL;
    if (saved_in && !fault->mistake && !check->findings->merging.by_model)
        fault->mistake = arena_format(&stage->arena, "%s in %s", check->rule->name, saved_in);
    fault->plain_words = NULL;
    fault->is_plain = true;
    draft->harm = standard->harm;
    return true;
}

static Site site_of(const RuleCheck *check) {
    const Rule *rule = check->rule;
    if (rule->standard)
        return (Site){check->stage, .walls = role_selector(ROLE_WALLS)};
    bool compares_likes = rule->a.count == rule->b.count;
    for (size_t i = 0; compares_likes && i < rule->a.count; i++)
        compares_likes = names_have(rule->b, rule->a.items[i]);
    return (Site){check->stage, rule->b, compares_likes};
}

void rule_check_add(const RuleCheck *check, Finding *draft) {
    Record *record = &draft->record;
    if (finding_fails(draft) && !record->severity)
        record->severity = check->rule->severity;
    draft->harm = CHECK_COUNT;
    if (check->rule->standard && !put_in_standard_words(check, draft))
        return;
    draft->site = site_of(check);
    if (check->weigh)
        check->weigh(check, draft);
    record->rule = check->rule->name;
    record->file = own_scene(check)->file;
    record->level = own_scene(check)->name;
    record->cell_size = (int64_t)ceil(scene_cell_size(check->stage->scene));
    if (record->file) {
        record->backdrop.scene = stage_overview(check->stage);
        record->backdrop.rule = check->rule->b.count ? check->rule : NULL;
    }
    if (check->home) {
        record->advice = check->door_advice;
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
    const Scene *scene = own_scene(check);
    if (!check->stage->run->world) {
        findings_add_error(check->findings, scene->file, error);
        return;
    }
    const char *rule = check->rule->standard ? CHECKS[CHECK_UNREADABLE].name : check->rule->name;
    Finding draft = {.fault = error_as_a_fault(rule, scene->file, error, &check->stage->arena),
                     .contact = INFINITY};
    draft.record.level = scene->name;
    draft.site = site_of(check);
    draft.record.severity = SEVERITY_ERROR;
    draft.fault.mistake = draft.fault.words;
    findings_add(check->findings, check->stage, &draft);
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
