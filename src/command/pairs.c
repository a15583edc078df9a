/* Checks the sprites of a command line against each other. */
#include "base/path.h"
#include "command/command.h"
#include "run/cause.h"
#include "run/pair.h"
#include "scene/rule_check.h"

#include <string.h>

static bool read_operands(Scene *scene, const char *const *sprites, size_t count, Error *error) {
    SpecSource source = {&scene->arena, "", INPUT_STREAMS_TOO};
    if (count < 2)
        return FAIL(
            error,
            "there is no pair to compare: give two sprites or more, or a command; see 'spritehit --help'");
    for (size_t i = 0; i < count; i++) {
        SpriteSpec spec;
        if (!spec_parse(&spec, &source, sprites[i], error) ||
            !scene_add(scene,
                       (SceneEntry){sprites[i], sprites[i], .parts = &spec, 1, .aspects = ART},
                       error))
            return false;
    }
    return true;
}

static bool check_two(LoadedScene *world, Error *error) {
    ReportedSprite subjects[2];
    PairRecord record = {.record = {&PAIR_RECORD, .alone = true},
                         .question = &world->run->settings.question,
                         .a = &subjects[0],
                         .b = &subjects[1],
                         .steps = world->steps};
    for (int side = 0; side < 2; side++) {
        world_report(world, (FrameRef){thing_id((uint32_t)side), 0}, side, &subjects[side]);
        record.record.load_ns += world_claim_load_ns(world, thing_id((uint32_t)side));
    }
    if (!pair_answer_alone(world->run, &record, error))
        return false;
    Bytes why = {0};
    if (world->run->settings.explains)
        say_cause(&why, world->run, &record,
                  (const LoadedSprite *[]){world->entries[0].parts, world->entries[1].parts});
    record.why = why.items;
    pair_emit(world->run, &record);
    free(why.items);
    return true;
}

static bool check_many(LoadedScene *world, Error *error) {
    const Settings *settings = &world->run->settings;
    uint32_t count = (uint32_t)world->scene->entries.count;
    bool inside_any = !settings->first && settings->question.expect == EXPECT_INSIDE;
    /* Of two sprites only the first is asked to lie inside, however many frames it has. */
    bool one_way = inside_any && count == 2;
    if (inside_any && !one_way)
        run_note(
            world->run,
            "every sprite is asked to be inside another; for one container, put it first and add --first");
    Selection sides[2] = {0};
    selection_from_range(&sides[0], world->scene, settings->first, one_way ? 1 : count);
    selection_from_range(&sides[1], world->scene, one_way, settings->first ? 1 : count);
    const char *only = sides[1].count == 1 ? world->scene->entries.items[one_way].name : NULL;
    RuleCheck check = {&(Rule){0}, &settings->question, only, &sides[0], &sides[1]};
    bool ok = rule_check_verify(&check, world, error);
    if (ok) {
        world->run->totals.sprites = world->frame_count;
        Findings findings = {.world = world};
        rule_check_run(&check, &findings);
        if (!findings.failures)
            findings_add_clean_rule(&findings, check.rule, false);
        findings_finish(&findings);
    }
    selection_free(&sides[0]);
    selection_free(&sides[1]);
    return ok;
}

static void check_operands(Run *run, const Request *request) {
    const char *const *sprites = request->operands.items;
    size_t count = request->operands.count;
    Scene scene = {.steps = -1};
    bool many = count > 2 || run->settings.first;
    run->cache.settings.extras.firm = run->settings.explains && !many;
    Error error;
    bool ok = read_operands(&scene, sprites, count, &error);
    if (ok) {
        LoadedScene world;
        ok = world_open(&world, run, &scene, &error);
        many = many || (ok && world.frame_count > 2);
        ok = ok && (many ? check_many(&world, &error) : check_two(&world, &error));
        world_free(&world);
    }
    if (!ok && count > 1 && !strpbrk(sprites[0], "./:@-") && !path_exists(sprites[0])) {
        error_append(&error, "; the commands are ");
        commands_append(&error);
    }
    if (!ok)
        run_emit_error(run, &error, NULL);
    if (many)
        run_emit_summary(run);
    scene_free(&scene);
}

const Command PAIRS_COMMAND = {
    .name = "",
    .operands = "SPRITE SPRITE [SPRITE...]",
    .purpose = "do they overlap?",
    .most_operands = SIZE_MAX,
    .takes = TAKES_QUESTION | TAKES_FIRST | TAKES_CROWDS | TAKES_PICTURES,
    .families = GIVES_VERDICTS | GIVES_PAIRS | GIVES_FINDINGS,
    .run = check_operands,
};
