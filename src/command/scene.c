/* Checks level files against their own rules, or against rules that they all share. */
#include "command/command.h"
#include "level/level.h"
#include "run/crew.h"
#include "scene/scene_check.h"

typedef struct Checker {
    Run *run;
    Arena arena;
    Rule rule_defaults;
    LevelFiles files;
    Rules rules; /* without any, each file's own apply */
    RuleBook book;
    LIST(SpriteSpec) added;
    size_t scenes;
    bool has_listed_a_level;
} Checker;

/* One thread's part of that. */
typedef struct Share {
    Checker *checker;
    Run *run;
    LevelContext context;
    RuleBook book;
    size_t scenes;
} Share;

static bool add_sprites(const Checker *checker, Scene *scene, Error *error) {
    uint32_t labels = checker->added.count ? scene_label(scene, LABEL_GROUP, "added", 0) : 0;
    for (size_t i = 0; i < checker->added.count; i++) {
        const SpriteSpec *spec = &checker->added.items[i];
        if (!scene_add(scene,
                       (SceneEntry){spec->label, spec->label, .parts = spec, 1, labels,
                                    .aspects = spec->shape ? ART_AND_SHAPE : ART},
                       error))
            return false;
    }
    return true;
}

static bool check_scene(Share *share, const Level *level, Scene *scene, Error *error) {
    Checker *checker = share->checker;
    for (size_t i = 0; i < scene->notes.count; i++)
        run_note(share->run, scene->notes.items[i]);
    if (!add_sprites(checker, scene, error))
        return false;
    if (checker->rules.count) {
        scene_check(share->run, scene, &share->book);
        return true;
    }
    if (scene->needs_rules) {
        error_set(error, "a level needs a rule, from --between A B or --rules FILE");
        run_await_turn(share->run);
        if (!checker->has_listed_a_level)
            level_append_inventory(level, error);
        checker->has_listed_a_level = true;
        return false;
    }
    if (!scene->rules.count)
        LIST_ADD(&scene->rules, checker->rule_defaults);
    RuleBook own = rule_book_new(&scene->rules, false, &scene->arena);
    scene_check(share->run, scene, &own);
    rule_book_merge(&share->book, &own);
    return true;
}

static void check_file(void *state, size_t item) {
    Share *share = state;
    Run *run = share->run;
    LevelFile file = share->checker->files.items[item];
    Level level;
    Error error;
    uint64_t start = system_nanoseconds();
    outside_begin_level(&run->files->outside, file.path, &run->files->search);
    bool ok = level_read(&level, file, &share->context, &error);
    if (!ok && outside_hide_cause(&run->files->outside, NULL, &error))
        error_locate(&error, file.path, 0);
    run->totals.load_ns += system_nanoseconds() - start;
    share->book.spans_scenes = run->has_several_scenes =
        share->checker->files.count > 1 || level.scenes.count + level.failures.count > 1;
    share->scenes += level.scenes.count;
    for (size_t i = 0; ok && i < level.scenes.count; i++)
        ok = check_scene(share, &level, level.scenes.items[i], &error) ||
             FAIL_AT(&error, file.path, 0);
    if (!ok)
        run_emit_error(run, &error, file.path);
    for (size_t i = 0; i < level.failures.count; i++) {
        error_set(&error, "%s", level.failures.items[i]);
        run_emit_error(run, &error, file.path);
    }
    level_free(&level);
    cache_trim(&run->cache);
}

static void *begin_share(void *context, Run *own) {
    Checker *checker = context;
    Share *share = ARENA_NEW(&checker->arena, Share, 1);
    *share = (Share){checker, own, .book = rule_book_new(&checker->rules, true, &checker->arena)};
    level_context_init(&share->context, own->files, checker->rule_defaults);
    return share;
}

static void end_share(void *state) {
    Share *share = state;
    rule_book_merge(&share->checker->book, &share->book);
    share->checker->scenes += share->scenes;
    level_context_free(&share->context);
}

/* After another error these would only mislead, since a file that failed may hold the sprites. */
static void verify_whole_run(const Checker *checker) {
    Run *run = checker->run;
    if (run->totals.errors || run->stopped)
        return;
    Error error;
    for (size_t i = 0; checker->scenes && i < checker->rules.count; i++) {
        const char *glob = rule_book_idle_glob(&checker->book, i);
        if (glob) {
            error_set(&error, "%.400s: '%.200s' selects nothing in any of the files",
                      checker->rules.items[i].where, glob);
            run_emit_error(run, &error, NULL);
        }
    }
    if (run->totals.errors || checker->book.compared ||
        (checker->scenes && !checker->book.needs_a_pair))
        return;
    const char *only_file = checker->files.count == 1 ? checker->files.items[0].path : NULL;
    error_set(&error, "there is no %s, so nothing was checked",
              checker->scenes ? "pair of sprites to compare" : "level among the files");
    if (only_file)
        error_locate(&error, only_file, 0);
    run_emit_error(run, &error, only_file);
}

static bool read_request(Checker *checker, const Request *request) {
    Run *run = checker->run;
    RuleSource source = {run->files, &checker->arena, NULL, checker->rule_defaults};
    Error error;
    bool ok = true;
    for (size_t i = 0; ok && i < request->added.count; i++) {
        SpriteSpec spec;
        ok = spec_parse(&spec, &(SpecSource){&checker->arena, "", INPUT_STREAMS_TOO},
                        request->added.items[i], &error) ||
             FAIL_WITHIN(&error, "--add");
        LIST_ADD(&checker->added, spec);
    }
    for (size_t i = 0; ok && i < request->rule_files.count; i++) {
        source.file = request->rule_files.items[i];
        ok = rules_read_file(&checker->rules, &source, &error);
    }
    for (size_t i = 0; i < request->between.count; i += 2)
        rules_add_between(&checker->rules, &source, request->between.items[i],
                          request->between.items[i + 1]);
    if (!ok)
        run_emit_error(run, &error, source.file);
    return ok;
}

static void check_scenes(Run *run, const Request *request) {
    Checker checker = {
        run, .rule_defaults = {.optional = request->optional, .question = run->settings.question}};
    if (read_request(&checker, request)) {
        checker.book = rule_book_new(&checker.rules, true, &checker.arena);
        level_find_files(&request->operands, run->files, &checker.arena, &checker.files);
        crew_do(run, &(Task){checker.files.count, &checker, begin_share, check_file, end_share});
        verify_whole_run(&checker);
    }
    run_emit_summary(run);
    free(checker.files.items);
    free(checker.rules.items);
    free(checker.added.items);
    arena_free(&checker.arena);
}

const Command SCENE_COMMAND = {
    .name = "scene",
    .operands = "PATH...",
    .purpose = "validate scenes and levels",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .takes = TAKES_QUESTION | TAKES_CROWDS | TAKES_RULES | TAKES_PICTURES | TAKES_BASELINE,
    .families = GIVES_VERDICTS | GIVES_PAIRS | GIVES_FINDINGS,
    .run = check_scenes,
};
