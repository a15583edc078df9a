/* Checks level files against their own rules, or against rules that they all share. */
#include "command/command.h"
#include "level/level.h"
#include "scene/rule_check.h"

/* Rules, with a flag for each of their globs that has selected something. */
typedef struct RuleBook {
    const Rules *rules;
    bool **matched;
} RuleBook;

typedef struct Checker {
    Run *run;
    Rule defaults;
    RuleBook shared; /* without rules, each file's own apply */
    bool one_file, compared, needs_a_pair;
} Checker;

typedef struct SceneCheck {
    Checker *checker;
    LoadedScene world;
    NameIndex labels;
    RuleCheck check;
    RuleBook book;
    Question *questions; /* each rule's, as it applies to this scene */
} SceneCheck;

static RuleBook book_of(const Rules *rules, Arena *arena) {
    RuleBook book = {rules, ARENA_NEW(arena, bool *, rules->count)};
    for (size_t i = 0; i < rules->count; i++)
        book.matched[i] = ARENA_NEW(arena, bool, rules->items[i].a.count + rules->items[i].b.count);
    return book;
}

/* The first glob of the rule that must select something and has not, or NULL. */
static const char *idle_glob(const RuleBook *book, size_t index) {
    const Rule *rule = &book->rules->items[index];
    for (size_t i = 0; !rule->optional && i < rule->a.count + rule->b.count; i++)
        if (!book->matched[index][i])
            return i < rule->a.count ? rule->a.items[i] : rule->b.items[i - rule->a.count];
    return NULL;
}

static void choose(SceneCheck *checking, size_t index) {
    const Rule *rule = &checking->book.rules->items[index];
    const Scene *scene = checking->world.scene;
    bool *matched = checking->book.matched[index];
    if (rule->a.count) {
        name_index_choose(&checking->labels, rule->a, &checking->check.a, matched);
        name_index_choose(&checking->labels, rule->b, &checking->check.b, matched + rule->a.count);
    } else {
        /* A sprite that is alone has not missed anything: there is nothing to compare. */
        uint32_t count = scene->sprites.count < 2 ? 0 : (uint32_t)scene->sprites.count;
        sprite_set_choose_range(&checking->check.a, scene, 0, count);
        sprite_set_choose_range(&checking->check.b, scene, 0, count);
    }
    Question *question = &checking->questions[index];
    *question = rule->question;
    question->prefers_pixels = scene->prefers_pixels && !rule->chose_method;
    checking->check.rule = rule;
    checking->check.question = question;
}

static bool verify_rule(SceneCheck *checking, size_t index, Error *error) {
    choose(checking, index);
    const Rule *rule = checking->check.rule;
    bool is_shared = checking->book.rules == checking->checker->shared.rules;
    /* A shared rule may yet find its sprites in another file. */
    const char *glob =
        !is_shared || checking->checker->one_file ? idle_glob(&checking->book, index) : NULL;
    if (!glob)
        return rule_check_verify(&checking->check, &checking->world, error);
    error_set(error, "%.400s: '%.200s' selects nothing", rule->where, glob);
    name_index_suggest(&checking->labels, glob, error);
    error->line = rule->line;
    return is_shared && FAIL_AT(error, checking->world.scene->file, 0);
}

/* It is no error while something else in the run is compared, but it may be a misspelt layer. */
static void note_idle_rule(const SceneCheck *checking, const Rule *rule) {
    Error note;
    error_set(&note, "no pair to compare here%s%.200s", rule->name ? " for the rule " : "",
              rule->name ? rule->name : "");
    error_locate(&note, checking->world.scene->file, 0);
    run_note(checking->checker->run, note.message);
}

static bool apply_rules(SceneCheck *checking, Error *error) {
    Checker *checker = checking->checker;
    const Rules *rules = checking->book.rules;
    for (size_t i = 0; i < rules->count; i++)
        if (!verify_rule(checking, i, error))
            return false;
    checker->run->totals.sprites += checking->world.frame_count;
    Findings findings = {.world = &checking->world};
    for (size_t i = 0; i < rules->count; i++) {
        choose(checking, i);
        checker->needs_a_pair = checker->needs_a_pair || !rules->items[i].optional;
        bool compared = rule_check_check(&checking->check, &findings);
        checker->compared = checker->compared || compared;
        if (!compared && !rules->items[i].optional && (rules->count > 1 || !checker->one_file))
            note_idle_rule(checking, &rules->items[i]);
    }
    findings_finish(&findings);
    return true;
}

static bool check_scene(Checker *checker, Scene *scene, Error *error) {
    SceneCheck checking = {.checker = checker, .labels = {.scene = scene}, .book = checker->shared};
    for (size_t i = 0; i < scene->notes.count; i++)
        run_note(checker->run, scene->notes.items[i]);
    if (!checking.book.rules->count) {
        if (scene->needs_rules) {
            error_set(error, "a map needs a rule, from --between A B or --rules FILE");
            level_append_inventory(scene, error);
            return FAIL_AT(error, scene->file, 0);
        }
        if (!scene->rules.count)
            LIST_ADD(&scene->rules, checker->defaults);
        checking.book = book_of(&scene->rules, &scene->arena);
    }
    checking.questions = ARENA_NEW(&scene->arena, Question, checking.book.rules->count);
    bool ok =
        world_open(&checking.world, checker->run, scene, error) && apply_rules(&checking, error);
    world_free(&checking.world);
    name_index_free(&checking.labels);
    rule_check_free(&checking.check);
    return ok;
}

static void check_file(Checker *checker, const char *file) {
    Run *run = checker->run;
    Level level;
    Error error;
    uint64_t start = system_nanoseconds();
    bool ok = level_read(&level, file, &(LevelContext){run->files, checker->defaults}, &error);
    run->totals.load_ns += system_nanoseconds() - start;
    if (!ok)
        run_emit_error(run, &error, file);
    for (size_t i = 0; ok && i < level.scenes.count; i++)
        if (!check_scene(checker, level.scenes.items[i], &error))
            run_emit_error(run, &error, file);
    level_free(&level);
    cache_trim(&run->cache);
}

/* After another error these would only mislead, since a file that failed may hold the sprites. */
static void verify_whole_run(const Checker *checker, const char *first_file) {
    Run *run = checker->run;
    const Rules *rules = checker->shared.rules;
    if (run->totals.errors || run->stopped)
        return;
    Error error;
    for (size_t i = 0; i < rules->count; i++) {
        const char *glob = idle_glob(&checker->shared, i);
        if (glob) {
            error_set(&error, "%.400s: '%.200s' selects nothing in any of the files",
                      rules->items[i].where, glob);
            run_emit_error(run, &error, NULL);
        }
    }
    if (run->totals.errors || checker->compared || !checker->needs_a_pair)
        return;
    error_set(&error, "there is no pair of sprites to compare, so nothing was checked");
    if (checker->one_file)
        error_locate(&error, first_file, 0);
    run_emit_error(run, &error, checker->one_file ? first_file : NULL);
}

static bool read_shared_rules(Run *run, const Request *request, RuleSource source, Rules *rules) {
    for (size_t i = 0; i < request->rule_files.count; i++) {
        source.file = request->rule_files.items[i];
        Error error;
        if (!rules_read_file(rules, &source, &error)) {
            run_emit_error(run, &error, source.file);
            return false;
        }
    }
    for (size_t i = 0; i < request->between.count / 2; i++)
        rules_add_between(rules, &source, request->between.items[2 * i],
                          request->between.items[2 * i + 1]);
    return true;
}

static void check_scenes(Run *run, const Request *request) {
    Checker checker = {.run = run,
                       .defaults = {.question = run->settings.question,
                                    .chose_method = run->settings.chose_method},
                       .one_file = request->operands.count == 1};
    Arena arena = {0};
    Rules rules = {0};
    if (read_shared_rules(run, request, (RuleSource){run->files, &arena, NULL, checker.defaults},
                          &rules)) {
        checker.shared = book_of(&rules, &arena);
        for (size_t i = 0; i < request->operands.count && !run->stopped; i++)
            check_file(&checker, request->operands.items[i]);
        verify_whole_run(&checker, request->operands.items[0]);
    }
    run_emit_summary(run);
    free(rules.items);
    arena_free(&arena);
}

const Command SCENE_COMMAND = {
    .name = "scene",
    .operands = "FILE...",
    .purpose = "validate scenes and levels",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .takes = TAKES_QUESTION | TAKES_CROWDS | TAKES_RULES | TAKES_PICTURES,
    .families = GIVES_PAIRS | GIVES_FINDINGS,
    .run = check_scenes,
};
