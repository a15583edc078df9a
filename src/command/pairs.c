/* Checks the sprites of a command line against each other. */
#include "base/path.h"
#include "command/command.h"
#include "finding/pass.h"
#include "rule/rule_check.h"
#include "run/cause.h"
#include "run/pair.h"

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

static bool check_two(Stage *stage, Error *error) {
    ReportedSprite subjects[2];
    PairRecord record = {
        .record = {&PAIR_RECORD, .alone = true, .a = &subjects[0], .b = &subjects[1]},
        .question = &stage->run->settings.question,
        .steps = stage->steps};
    for (int side = 0; side < 2; side++) {
        stage_report(stage, (FrameRef){loose_id((uint32_t)side), 0}, 0, side, &subjects[side]);
        record.record.load_ns += stage_claim_load_ns(stage, loose_id((uint32_t)side));
    }
    if (!pair_answer_alone(stage->run, &record, error))
        return false;
    Bytes why = {0};
    if (stage->run->settings.has_text)
        say_cause(&why, stage->run, &record,
                  (const LoadedSprite *[]){stage->entries[0].parts, stage->entries[1].parts});
    record.why = why.items;
    pair_emit(stage->run, &record);
    free(why.items);
    return true;
}

static bool check_many(Stage *stage, Bytes *witnesses, Error *error) {
    const Settings *settings = &stage->run->settings;
    uint32_t count = (uint32_t)stage->scene->entries.count;
    bool inside_any = !settings->first && settings->question.expect == EXPECT_INSIDE;
    /* Of two sprites only the first is asked to lie inside, however many frames it has. */
    bool one_way = inside_any && count == 2;
    if (inside_any && !one_way)
        run_note(
            stage->run,
            "every sprite is asked to be inside another; for one container, put it first and add --first");
    Selection sides[2] = {0};
    selection_from_range(&sides[0], stage->scene, settings->first, one_way ? 1 : count);
    selection_from_range(&sides[1], stage->scene, one_way, settings->first ? 1 : count);
    const char *only = sides[1].count == 1 ? stage->scene->entries.items[one_way].name : NULL;
    Pass pass;
    Rule rule = {.kind = (int)settings->question.expect};
    RuleCheck check = {&rule,
                       &settings->question,
                       only,
                       stage,
                       &sides[0],
                       &sides[1],
                       &pass.findings,
                       .judges_pairs_alone = true,
                       .witnesses = settings->has_text ? witnesses : NULL};
    bool ok = rule_check_verify(&check, error);
    if (ok) {
        stage->run->totals.sprites = stage->frame_count;
        const Rules rules = {&rule, 1, 0};
        pass_open(&pass, stage, &rules);
        rule_check_run(&check);
        if (!pass.findings.failures)
            stage->run->totals.witnesses = witnesses;
        pass_close(&pass, &(RuleOutcome){.was_applied = true, .compared = true});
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
    run->cache.settings.extras.firm = run->settings.has_text && !many;
    Bytes witnesses = {0};
    Error error;
    bool ok = read_operands(&scene, sprites, count, &error);
    if (ok) {
        Stage stage;
        stage_open(&stage, run, &scene);
        ok = stage_verify(&stage, &error);
        many = many || (ok && stage.frame_count > 2);
        run_add_to_extent(run, count, "sprite");
        if (stage.frame_count > count)
            run_add_to_extent(run, stage.frame_count, "frame");
        ok = ok && (many ? check_many(&stage, &witnesses, &error) : check_two(&stage, &error));
        stage_free(&stage);
    }
    if (!ok)
        run_emit_error(run, &error, NULL);
    if (many)
        run_emit_summary(run);
    run->totals.witnesses = NULL;
    free(witnesses.items);
    scene_free(&scene);
}

const Command PAIRS_COMMAND = {
    .name = "",
    .operands = "SPRITE SPRITE [SPRITE...]",
    .purpose = "do they overlap?",
    .about = "Tells whether any two of the sprites share a solid pixel. Each frame of an\n"
             "animation is checked, unless you choose some.\n",
    .examples = "spritehit ship.png@0,0 rock.png@40,25\n"
                "spritehit ship.png@50,50,origin=center,rotate=30 circle:8@70,20 --show\n"
                "spritehit attack/@0,0 enemy.png@24,0 --expect hit\n",
    .most_operands = SIZE_MAX,
    .takes =
        TAKES_SPRITES | TAKES_QUESTION | TAKES_SLACK | TAKES_FIRST | TAKES_CROWDS | TAKES_PICTURES,
    .families = GIVES_VERDICTS | GIVES_PAIRS | GIVES_FINDINGS,
    .run = check_operands,
};
