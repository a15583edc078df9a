#include "init/trial.h"

#include "base/phrases.h"
#include "check/rule_setup.h"
#include "record/fault.h"

static const Selection *take(Game *game, GameLevel *level, const char *selector, bool prepares,
                             Error *error) {
    Stage *stage = game_enter(game, level);
    Selection *selection =
        stage_select(stage, (Names){&selector, 1}, (SelectionTerms){.takes_points = true}, error);
    if (selection && (!prepares || selection_prepare(selection, stage, error)))
        return selection;
    game_reset(game, level);
    return NULL;
}

const Selection *select_in(Game *game, GameLevel *level, const char *selector, Error *error) {
    return take(game, level, selector, true, error);
}

const Probe *probe(Game *game, const char *selector) {
    void **known = table_slot(&game->probes, selector, strlen(selector));
    if (*known)
        return *known;
    Probe *result = *known = ARENA_NEW(&game->arena, Probe, 1);
    result->is_everywhere = true;
    for (size_t i = 0; i < game->levels.count; i++) {
        GameLevel *level = game->levels.items[i];
        if (!can_hold_a_level(level->scene))
            continue;
        Error ignored;
        const Selection *selection = take(game, level, selector, false, &ignored);
        result->sprites += selection ? selection->count : 0;
        result->is_everywhere &= selection && selection->matched.items[0];
    }
    return result;
}

const char *narrowed(Game *game, const char *selector, const char *term) {
    const char *fewer = arena_format(&game->arena, "%s & %s", selector, term);
    return probe(game, fewer)->sprites < probe(game, selector)->sprites ? fewer : selector;
}

const char *without_walls(Game *game, const char *selector, bool are_cells) {
    for (size_t i = 0; i < game->kinds.count; i++) {
        const Kind *kind = game->kinds.items[i];
        if (kind->role == ROLE_WALL && kind->tally.is_cells == are_cells)
            selector = narrowed(game, selector, arena_format(&game->arena, "!%s", kind->term));
    }
    return selector;
}

/* Where levels differ in what they have of a side, any of its selectors may be missing from the
 * next. */
static Names may_be_lacking(Game *game, Names side) {
    for (size_t i = 0; i < side.count; i++)
        if (!probe(game, side.items[i])->is_everywhere)
            return side;
    return (Names){0};
}

/* NULL after an error. */
static const Rule *read_draft(Game *game, const Draft *draft, Error *error) {
    Bytes text = {0};
    say(&text, "[");
    say_draft(&text, draft);
    say(&text, "]");
    Document document = {.text = text.items, .size = text.count};
    json_t *list = json_parse_own(&document, NULL, error);
    RuleSource source = {game->run->files, &game->arena, .file = game->project};
    Rules rules = {0};
    const Rule *rule = NULL;
    if (list && rules_from_json(&rules, &source, list, &(Lines){0}, error)) {
        rules.items->where = draft->name ? draft->name : "a rule";
        if (rules_verify(&rules, game->run, error) &&
            (!draft->is_for_doors || verify_door_properties(rules.items, &game->set, error)))
            rule = arena_copy(&game->arena, rules.items, sizeof *rule);
    }
    json_decref(list);
    free(rules.items);
    free(text.items);
    return rule;
}

typedef struct Trial {
    Game *game;
    const Rule *rule;
    Scope scope;
    Evidence *evidence;
    GameLevel *level;
    bool has_error; /* in that level */
    Subject
        last; /* a thing may fail against several others, and those findings follow each other */
} Trial;

static void count_failure(Trial *trial, const Finding *finding) {
    const Stage *stage = &trial->level->stage;
    const Subject *subject = &finding->sides[0];
    bool is_a_cell = subject->thing && !finding->record.to &&
                     scene_layer_of(stage->scene, subject->frame.sprite);
    bool is_again = subject->thing && subject->thing == trial->last.thing &&
                    !(is_a_cell && subject->frame.sprite != trial->last.frame.sprite);
    trial->last = *subject;
    trial->evidence->findings++;
    /* A start with no room is no fault of the things that are to be reached. */
    bool is_of_a_start =
        rule_walks(trial->rule) && finding->record.kind == &MISS_RECORD && finding->fault.why;
    if (!is_again && !is_of_a_start)
        trial->evidence->failed += finding->record.count ? finding->record.count : 1;
    if (trial->scope.failure)
        trial->scope.failure(trial->scope.context, stage, finding);
}

static void note_error(Trial *trial, const char *message) {
    trial->has_error = true;
    if (!trial->evidence->error)
        trial->evidence->error = arena_string(&trial->game->arena, message);
    if (trial->scope.error)
        trial->scope.error(trial->scope.context, trial->level, message);
}

static void count_findings(Findings *findings) {
    for (size_t i = 0; i < findings->list.count; i++) {
        const Finding *finding = findings->list.items[i];
        if (finding && finding->record.kind == &ERROR_RECORD)
            note_error(findings->owner, finding->error.message);
        else if (finding && finding_fails(finding))
            count_failure(findings->owner, finding);
    }
    findings_clear(findings);
}

static void try_in(Trial *trial, GameLevel *level) {
    Evidence *evidence = trial->evidence;
    const Kind *kind = trial->scope.kind;
    bool cannot_pass = trial->scope.gives_up && evidence->failed * 4 > kind->tally.count;
    bool has_stopped = cannot_pass || (evidence->error && !trial->scope.error);
    if (has_stopped || level->last_tried == trial->rule ||
        (trial->scope.needs_walls && !level->has_walls))
        return;
    trial->level = level;
    level->last_tried = trial->rule;
    trial->last = (Subject){0};
    trial->has_error = false;
    uint64_t findings = evidence->findings;
    Findings found = {count_findings, trial, .due = 1, .are_only_counted = true};
    RuleOutcome outcome = *scene_check(
        &(SceneCheck){game_enter(trial->game, level), &(Rules){(Rule *)trial->rule, 1, 0},
                      .groups_cells = !trial->scope.failure, &trial->game->names, &found});
    findings_free(&found);
    if (trial->has_error)
        game_reset(trial->game, level);
    evidence->things += outcome.things;
    evidence->levels += outcome.things > 0;
    evidence->failed_levels += evidence->findings > findings;
}

const Evidence *try_draft(Game *game, Draft *draft, Scope scope) {
    draft->optional = names_joined(&game->arena, may_be_lacking(game, draft->b),
                                   may_be_lacking(game, draft->from));
    draft->evidence = (Evidence){0};
    Error error;
    Trial trial = {game, read_draft(game, draft, &error), scope, .evidence = &draft->evidence};
    if (!trial.rule)
        draft->evidence.error = arena_string(&game->arena, error.message);
    for (size_t i = 0; trial.rule && scope.kind && i < scope.kind->members.count; i++)
        try_in(&trial, scope.kind->members.items[i].level);
    for (size_t i = 0; trial.rule && !scope.kind && i < game->levels.count; i++) {
        try_in(&trial, game->levels.items[i]);
        run_tell_progress(game->run, "tried with a rule", i + 1, game->levels.count);
    }
    return &draft->evidence;
}

bool nearly_all_pass(const Evidence *evidence) {
    return !evidence->error && evidence->things && evidence->failed * 10 <= evidence->things;
}

bool most_levels_pass(const Evidence *evidence) {
    return !evidence->error && evidence->failed_levels * 2 < evidence->levels;
}
