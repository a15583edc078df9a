/* Checks level files against their own rules, or against rules that they all share. */
#include "base/path.h"
#include "check/level_names.h"
#include "check/rule_book.h"
#include "check/rule_setup.h"
#include "check/scene_check.h"
#include "command/command.h"
#include "finding/baseline.h"
#include "game/checks.h"
#include "game/gate.h"
#include "run/crew.h"
#include "select/inventory.h"

typedef struct Checker {
    LevelSet levels;
    Rules rules; /* without any, each file's own apply */
    RuleBook book;
    Game *game; /* NULL unless the project describes one */
    ArtFiles art;
    Omissions omissions;
    LIST(SpriteSpec) added;
    LevelNames *level_names; /* NULL unless a rule has doors */
    Tallies inventory;       /* of the levels that have no rule to be checked by */
    const char *first_without_rules;
    size_t end_of_the_choice; /* no file from this one on was asked for */
    unsigned used_keys;       /* by the scenes' own rules */
} Checker;

static const RuleOutcome *check_stage(Checker *checker, Stage *stage, const Rules *rules,
                                      Findings *findings) {
    const Run *run = stage->run;
    return scene_check(&(SceneCheck){
        stage, rules, .are_own = rules != &checker->rules, checker->levels.is_whole_game,
        .is_one_of_many = rules == &checker->rules &&
                          (run->level_count > 1 || run->world || checker->levels.has_a_choice),
        .groups_cells = run->settings.is_for_a_project, checker->level_names, findings});
}

/* Findings that look alike get their ids in the order of their levels, whichever of those were
 * asked for. */
static void check_unseen(Checker *checker, Run *run, const Scene *scene) {
    Totals totals = run->totals;
    Stage stage;
    Findings findings = {0};
    stage_open(&stage, run, scene);
    check_stage(checker, &stage, &checker->rules, &findings);
    pass_over(run, &findings);
    stage_free(&stage);
    run->totals = totals;
}

static void apply_rules(Checker *checker, Run *run, const Scene *scene, const Rules *rules) {
    Stage stage;
    Pass pass;
    stage_open(&stage, run, scene);
    pass_open(&pass, &stage, rules);
    const RuleOutcome *outcomes = check_stage(checker, &stage, rules, &pass.findings);
    pass_close(&pass, outcomes);
    uint64_t without_a_rule = run->settings.is_for_a_project && !run->world
                                  ? count_things_without_a_rule(&stage, rules)
                                  : 0;
    run_await_turn(run);
    checker->omissions.things += without_a_rule;
    rule_book_add(&checker->book, scene, rules, outcomes);
    stage_free(&stage);
}

static void check_by_own_rules(Checker *checker, Run *run, const Scene *scene) {
    Rule every_pair = checker->levels.rule_defaults;
    every_pair.given = 0;
    every_pair.where = scene->file;
    rule_drop_unused(&every_pair);
    const Rules *rules = scene->rules.count ? &scene->rules : &(Rules){&every_pair, 1, 0};
    Error error;
    if (rules_verify(rules, run, &error))
        apply_rules(checker, run, scene, rules);
    else
        run_emit_error(run, &error, scene->file);
    run_await_turn(run);
    checker->used_keys |= rules_defaulted_keys(rules);
}

static void check_scene(Checker *checker, Run *run, const Scene *scene) {
    if (checker->rules.count) {
        apply_rules(checker, run, scene, &checker->rules);
    } else if (scene->needs_rules) {
        run_await_turn(run);
        inventory_add(&checker->inventory, scene);
        if (!checker->first_without_rules)
            checker->first_without_rules = arena_string(&checker->inventory.arena, scene->file);
    } else {
        check_by_own_rules(checker, run, scene);
    }
}

/* In a game, only a mistake on the command line is an error, and the project's own folders may be
 * empty. */
static bool tell_of_file(const Checker *checker, Run *run, const LevelSlot *slot) {
    const LevelSet *levels = &checker->levels;
    const LevelFile *file = &levels->files.items[slot - levels->slots];
    bool is_a_levels_file = file->by_chance || level_has_a_known_ending(file->path);
    if (run->world && !is_a_levels_file && !levels->has_a_choice && levels->files.count > 1 &&
        file->failure)
        return false;
    if (checker->art.list.count && file->failure && path_is_a_folder(file->path))
        return false;
    if (run->world && run->baseline)
        baseline_note_finished(
            run->baseline, &(Record){.file = file->path, .rule = CHECKS[CHECK_UNREADABLE].name});
    bool is_a_finding =
        run->world && (is_a_levels_file || (!levels->has_a_choice && !file->failure));
    return level_slot_tell(slot, run, is_a_finding ? gate_tell_unreadable : run_emit_error);
}

static void check_level(void *context, Run *run, const LevelSlot *slot) {
    Checker *checker = context;
    const LevelSet *levels = &checker->levels;
    bool is_chosen = level_set_has_chosen(levels, slot->level.file);
    if (is_chosen ? !tell_of_file(checker, run, slot) : slot->failure != NULL)
        return;
    if (run->baseline)
        baseline_note_levels(run->baseline, slot->level.file, slot->level.scenes.items,
                             slot->level.scenes.count);
    for (size_t i = 0; i < slot->level.scenes.count; i++) {
        const Scene *scene = slot->level.scenes.items[i];
        if (!level_set_includes(levels, slot, i))
            continue;
        if (is_chosen || level_set_has_chosen(levels, scene->file))
            check_scene(checker, run, scene);
        else if (!run->settings.status_only &&
                 (size_t)(slot - levels->slots) < checker->end_of_the_choice)
            check_unseen(checker, run, scene);
    }
}

void tell_inventory(Run *run, Tallies *inventory) {
    Strings lines = {0};
    inventory_list(inventory, &lines);
    for (size_t i = 0; i < lines.count; i++)
        run_note(run, lines.items[i]);
    free(lines.items);
}

static void ask_for_a_rule(Checker *checker, Run *run) {
    Error error;
    error_set(
        &error,
        "a level needs a rule, from --between A B or --rules FILE; 'spritehit init' writes some");
    error_locate(&error, checker->first_without_rules, 0);
    run_emit_error(run, &error, checker->first_without_rules);
    tell_inventory(run, &checker->inventory);
}

static bool read_sprites(Checker *checker, const Request *request, Error *error) {
    LevelSet *levels = &checker->levels;
    const SpecSource typed = {&levels->arena, "", INPUT_STREAMS_TOO};
    SpriteSpec spec;
    for (size_t i = 0; i < request->added.count; i++) {
        if (!spec_parse(&spec, &typed, request->added.items[i], error))
            return FAIL_WITHIN(error, "--add");
        LIST_ADD(&checker->added, spec);
    }
    levels->added = checker->added.items;
    levels->added_count = checker->added.count;
    return !request->as ||
           (spec_parse(&spec, &typed, request->as, error) &&
            (levels->rule_defaults.as =
                 stand_in_new(&spec, levels->run->files, &levels->arena, error))) ||
           FAIL_WITHIN(error, "--as");
}

static bool read_request(Checker *checker, const Request *request) {
    LevelSet *levels = &checker->levels;
    Run *run = levels->run;
    Error error;
    bool ok = read_sprites(checker, request, &error);
    RuleSource source = {run->files, &levels->arena, NULL, levels->rule_defaults};
    for (size_t i = 0; ok && i < request->rule_files.count; i++) {
        source.file = request->rule_files.items[i];
        Game *game = NULL;
        ok =
            project_read_rules(&checker->rules, &game, &source, &error) &&
            (!game || source.file == request->project ||
             FAIL(&error,
                  "%s: a file that describes a game must be the only project of a run, and no pipe",
                  source.file));
        checker->game = game ? game : checker->game;
    }
    for (size_t i = 0; i < request->between.count; i += 2)
        rules_add_between(&checker->rules, &source, request->between.items[i],
                          request->between.items[i + 1]);
    unsigned unused = request->rule.given & ~rules_defaulted_keys(&checker->rules);
    ok = ok && rules_verify(&checker->rules, run, &error) &&
         (!checker->rules.count || refuse_unused_options(run, unused, &error));
    if (ok && checker->game && checker->game->body &&
        !(verify_walker(checker->game->body, &error) &&
          verify_stand_in(checker->game->body, run, &error))) {
        error_prefix(&error, "game.body");
        ok = FAIL_AT(&error, request->project, checker->game->line_of_body);
    }
    if (!ok)
        run_emit_error(run, &error, source.file);
    return ok;
}

static bool has_doors(const Checker *checker) {
    for (size_t i = 0; i < checker->rules.count; i++)
        if (checker->rules.items[i].to)
            return true;
    return false;
}

static bool verify_doors(const Checker *checker) {
    Error error;
    for (size_t i = 0; checker->book.is_whole_game && i < checker->rules.count; i++) {
        const Rule *rule = &checker->rules.items[i];
        if (rule->to && !verify_door_properties(rule, &checker->levels, &error)) {
            rule_book_refuse(checker->levels.run, rule, &error);
            return checker->game;
        }
    }
    return true;
}

static void close_book(Checker *checker) {
    const LevelFiles *files = &checker->levels.files;
    rule_book_close(&checker->book, checker->levels.run,
                    files->count == 1 ? files->items[0].path : NULL);
}

static void walk_through_the_gate(Checker *checker, const Request *request) {
    LevelSet *levels = &checker->levels;
    Gate gate;
    gate_open(&gate, checker->game, levels, checker->level_names);
    gate_account(&gate, &checker->omissions, &levels->arena);
    verify_doors(checker);
    if (checker->art.list.count || (levels->files.count && !levels->files.items[0].failure))
        gate_verify_selectors(&gate);
    add_standard_rules(&checker->rules, &gate.game, &levels->arena);
    level_set_walk(levels, check_level, checker);
    close_book(checker);
    if (checker->art.list.count && !checker->book.levels.count)
        checker->omissions.lists[OMITS_LACKING].count = 0;
    check_art(levels->run, request, &checker->art, &checker->omissions);
    gate_close(&gate);
}

/* Doors look from one level into another, so all are read first. */
static void walk_with_doors(Checker *checker, const Request *request) {
    LevelNames names;
    level_set_read_ahead(&checker->levels);
    level_names_init(checker->level_names = &names, &checker->levels);
    if (checker->game)
        walk_through_the_gate(checker, request);
    else if (verify_doors(checker))
        level_set_walk(&checker->levels, check_level, checker);
    checker->level_names = NULL;
    level_names_free(&names);
}

static void choose_levels(Checker *checker, const Strings *paths) {
    const LevelFiles *files = &checker->levels.files;
    level_set_choose(&checker->levels, paths);
    size_t end = files->count;
    while (end && !level_set_has_chosen(&checker->levels, files->items[end - 1].path))
        end--;
    /* A level of an LDtk project may have a file of its own, which is not among these. */
    checker->end_of_the_choice = end ? end : files->count;
}

/* Only a run over the whole project knows which rules and levels are no more. */
static void tell_baseline_of_the_project(const Checker *checker, Baseline *baseline) {
    baseline->keeps_what_is_gone = checker->book.is_a_choice;
    if (checker->book.is_a_choice)
        return;
    baseline_note_rule(baseline, RULE_OF_THE_ROLES);
    for (size_t i = 0; i < checker->rules.count; i++)
        baseline_note_rule(baseline, checker->rules.items[i].name);
    for (CheckId id = 0; checker->game && id < CHECK_COUNT; id++)
        if (!checker->game->checks[id].is_off)
            baseline_note_rule(baseline, CHECKS[id].name);
    for (Flaw flaw = 0; checker->art.list.count && flaw < FLAW_COUNT; flaw++)
        baseline_note_rule(baseline, FLAW_NAMES[flaw]);
}

static void check_levels(Checker *checker, const Request *request) {
    Run *run = checker->levels.run;
    level_set_find(&checker->levels, &request->operands, &request->exclusions);
    if (request->chosen.count)
        choose_levels(checker, &request->chosen);
    checker->art = find_art(run, request);
    checker->book.has_art = checker->art.list.count;
    checker->book.is_a_choice = request->chosen.count;
    checker->book.is_whole_game = checker->levels.is_whole_game;
    if (checker->game || has_doors(checker))
        walk_with_doors(checker, request);
    else
        level_set_walk(&checker->levels, check_level, checker);
    if (checker->first_without_rules)
        ask_for_a_rule(checker, run);
    Error error;
    if (checker->used_keys &&
        !refuse_unused_options(run, request->rule.given & ~checker->used_keys, &error))
        run_emit_error(run, &error, NULL);
    if (!checker->game)
        close_book(checker);
    if (request->project) {
        account_for_exclusions(&checker->levels, &checker->omissions);
        for (size_t i = 0; i < checker->art.excluded.count; i++)
            LIST_ADD(&checker->omissions.lists[OMITS_EXCLUDED], checker->art.excluded.items[i]);
        run->totals.not_checked = &checker->omissions;
    }
    if (request->project && run->baseline && request->rule_files.count == 1)
        tell_baseline_of_the_project(checker, run->baseline);
}

void check_scenes(Run *run, const Request *request) {
    Checker checker = {{run, .rule_defaults = request->rule}, .book.rules = &checker.rules};
    run->settings.is_for_a_project = request->project;
    run->totals.has_severities = true;
    checker.levels.rule_defaults.question = run->settings.question;
    if (!request->rule.severity)
        checker.levels.rule_defaults.severity = SEVERITY_ERROR;
    if (read_request(&checker, request))
        check_levels(&checker, request);
    run->totals.is_of_a_game = checker.game;
    if (checker.book.levels.count || !checker.art.list.count)
        run_add_to_extent(run, checker.book.levels.count, "level");
    if (checker.art.list.count)
        run_add_to_extent(run, checker.art.list.count, "art file");
    run->totals.way_to_accept = request->project ? way_to_accept(request, &run->arena) : NULL;
    pass_count_stale(run);
    run_emit_summary(run);
    run->totals.rules = NULL;
    run->totals.not_checked = NULL;
    omissions_free(&checker.omissions);
    run->totals.levels = NULL;
    rule_book_free(&checker.book);
    art_files_free(&checker.art);
    tallies_free(&checker.inventory);
    level_set_free(&checker.levels);
    free(checker.rules.items);
    free(checker.added.items);
}

/* With a project file as its rules, this is `check` for some levels. */
static bool find_project(Request *request, Files *files, Error *error) {
    for (size_t i = 0; i < request->rule_files.count; i++)
        if (is_a_project_file(request->rule_files.items[i]))
            return request_project(request, request->rule_files.items[i], files, error);
    return true;
}

const Command SCENE_COMMAND = {
    .name = "scene",
    .operands = "PATH...",
    .purpose = "validate scenes and levels",
    .about =
        "Checks levels against rules that you give. A PATH is a Tiled, LDtk, Godot or\n"
        "GameMaker file, a JSON scene, or a folder of those. With no rule, it lists what there is\n"
        "to select.\n",
    .examples =
        "spritehit scene levels/\n"
        "spritehit scene --between coin ground levels/\n"
        "spritehit scene --between coin walls --expect reachable --from start --as rect:12x20 levels/\n",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .takes = TAKES_STRICT | TAKES_QUESTION | TAKES_SLACK | TAKES_CROWDS | TAKES_RULES |
             TAKES_WALKER | TAKES_PICTURES | TAKES_BASELINE | TAKES_UPDATE | TAKES_EXCLUDE,
    .families = GIVES_VERDICTS | GIVES_PAIRS | GIVES_FINDINGS,
    .complete = find_project,
    .run = check_scenes,
};
