#include "check/scenes.h"

#include "base/system.h"
#include "check/matchup.h"
#include "read/tiled/map.h"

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

typedef struct Sitting {
    Checker *checker;
    Stage stage;
    Labels labels;
    Matchup matchup;
    RuleBook book;
    Question *questions; /* each rule's, as it applies to this scene */
} Sitting;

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

static void choose(Sitting *sitting, size_t index) {
    const Rule *rule = &sitting->book.rules->items[index];
    const Scene *scene = sitting->stage.scene;
    bool *matched = sitting->book.matched[index];
    if (rule->a.count) {
        labels_choose(&sitting->labels, rule->a, &sitting->matchup.a, matched);
        labels_choose(&sitting->labels, rule->b, &sitting->matchup.b, matched + rule->a.count);
    } else {
        /* A sprite that is alone has not missed anything: there is nothing to compare. */
        uint32_t count = scene->sprites.count < 2 ? 0 : (uint32_t)scene->sprites.count;
        troupe_choose_range(&sitting->matchup.a, scene, 0, count);
        troupe_choose_range(&sitting->matchup.b, scene, 0, count);
    }
    Question *question = &sitting->questions[index];
    *question = rule->question;
    if (scene->is_map && !rule->chose_method)
        question->query.method = SPRITEHIT_BY_PIXEL;
    sitting->matchup.rule = rule;
    sitting->matchup.question = question;
}

static bool verify_rule(Sitting *sitting, size_t index, Error *error) {
    choose(sitting, index);
    const Rule *rule = sitting->matchup.rule;
    bool is_shared = sitting->book.rules == sitting->checker->shared.rules;
    /* A shared rule may yet find its sprites in another file. */
    const char *glob =
        !is_shared || sitting->checker->one_file ? idle_glob(&sitting->book, index) : NULL;
    if (!glob)
        return matchup_verify(&sitting->matchup, &sitting->stage, error);
    error_set(error, "%.400s: '%.200s' selects nothing", rule->where, glob);
    labels_suggest(&sitting->labels, glob, error);
    error->line = rule->line;
    return is_shared && FAIL_AT(error, sitting->stage.scene->file, 0);
}

/* It is no error while something else in the run is compared, but it may be a misspelt layer. */
static void note_idle_rule(const Sitting *sitting, const Rule *rule) {
    Error note;
    error_set(&note, "no pair to compare here%s%.200s", rule->name ? " for the rule " : "",
              rule->name ? rule->name : "");
    error_locate(&note, sitting->stage.scene->file, 0);
    run_note(sitting->checker->run, note.message);
}

static bool apply_rules(Sitting *sitting, Error *error) {
    Checker *checker = sitting->checker;
    const Rules *rules = sitting->book.rules;
    for (size_t i = 0; i < rules->count; i++)
        if (!verify_rule(sitting, i, error))
            return false;
    checker->run->totals.sprites += sitting->stage.actor_count;
    Findings findings = {.stage = &sitting->stage};
    for (size_t i = 0; i < rules->count; i++) {
        choose(sitting, i);
        checker->needs_a_pair = checker->needs_a_pair || !rules->items[i].optional;
        bool compared = matchup_check(&sitting->matchup, &findings);
        checker->compared = checker->compared || compared;
        if (!compared && !rules->items[i].optional && (rules->count > 1 || !checker->one_file))
            note_idle_rule(sitting, &rules->items[i]);
    }
    findings_finish(&findings);
    return true;
}

static bool check_scene(Checker *checker, Scene *scene, Error *error) {
    Sitting sitting = {.checker = checker, .labels = {.scene = scene}, .book = checker->shared};
    if (!sitting.book.rules->count) {
        if (scene->is_map) {
            error_set(error, "a map needs a rule, from --between A B or --rules FILE");
            map_append_inventory(scene, error);
            return FAIL_AT(error, scene->file, 0);
        }
        if (!scene->rules.count)
            LIST_ADD(&scene->rules, checker->defaults);
        sitting.book = book_of(&scene->rules, &scene->arena);
    }
    sitting.questions = ARENA_NEW(&scene->arena, Question, sitting.book.rules->count);
    bool ok =
        stage_open(&sitting.stage, checker->run, scene, error) && apply_rules(&sitting, error);
    stage_free(&sitting.stage);
    labels_free(&sitting.labels);
    matchup_free(&sitting.matchup);
    return ok;
}

static void check_file(Checker *checker, const char *file) {
    Run *run = checker->run;
    Scene scene;
    Error error;
    uint64_t start = system_nanoseconds();
    bool ok = scene_read(&scene, file, &checker->defaults, &error);
    run->totals.load_ns += system_nanoseconds() - start;
    if (!ok || !check_scene(checker, &scene, &error))
        run_emit_error(run, &error, file, NULL);
    scene_free(&scene);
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
            run_emit_error(run, &error, NULL, NULL);
        }
    }
    if (run->totals.errors || checker->compared || !checker->needs_a_pair)
        return;
    error_set(&error, "there is no pair of sprites to compare, so nothing was checked");
    if (checker->one_file)
        error_locate(&error, first_file, 0);
    run_emit_error(run, &error, checker->one_file ? first_file : NULL, NULL);
}

static bool read_shared_rules(Run *run, const SceneRequest *request, RuleSource source,
                              Rules *rules) {
    for (size_t i = 0; i < request->rule_file_count; i++) {
        source.file = request->rule_files[i];
        Error error;
        if (!rules_read_file(rules, &source, &error)) {
            run_emit_error(run, &error, source.file, NULL);
            return false;
        }
    }
    for (size_t i = 0; i < request->between_count; i++)
        rules_add_between(rules, &source, request->between[2 * i], request->between[2 * i + 1]);
    return true;
}

void scenes_check(Run *run, const SceneRequest *request) {
    Checker checker = {.run = run,
                       .defaults = {.question = run->settings.question,
                                    .chose_method = run->settings.chose_method},
                       .one_file = request->file_count == 1};
    Arena arena = {0};
    Rules rules = {0};
    if (read_shared_rules(run, request, (RuleSource){&arena, NULL, checker.defaults}, &rules)) {
        checker.shared = book_of(&rules, &arena);
        for (size_t i = 0; i < request->file_count && !run->stopped; i++)
            check_file(&checker, request->files[i]);
        verify_whole_run(&checker, request->files[0]);
    }
    run_emit_summary(run);
    free(rules.items);
    arena_free(&arena);
}
