#include "check/operands.h"

#include "base/path.h"
#include "check/matchup.h"
#include "check/pair.h"

#include <string.h>

static bool read_operands(Scene *scene, const char *const *sprites, size_t count, Error *error) {
    SpecSource source = {&scene->arena, "", INPUT_STREAMS_TOO};
    if (count < 2)
        return FAIL(
            error,
            "there is no pair to compare: give two sprites or more, or a command; see 'spritehit --help'");
    for (size_t i = 0; i < count; i++) {
        SceneEntry entry = {.where = sprites[i]};
        if (!spec_parse(&entry.spec, &source, sprites[i], error))
            return false;
        scene_add(scene, &entry);
    }
    return true;
}

static bool check_two(Stage *stage, Error *error) {
    Subject subjects[2];
    Record record = {.type = RECORD_PAIR,
                     .alone = true,
                     .question = &stage->run->settings.question,
                     .a = &subjects[0],
                     .b = &subjects[1],
                     .steps = stage->steps};
    for (int side = 0; side < 2; side++) {
        stage_subject(stage, (Actor){(uint32_t)side, 0}, side, &subjects[side]);
        record.load_ns += role_claim_load_ns(&stage->parts[side].role);
    }
    if (!pair_answer(stage->run, &record, error))
        return false;
    run_emit(stage->run, &record);
    return true;
}

static bool check_many(Stage *stage, Error *error) {
    const Settings *settings = &stage->run->settings;
    uint32_t count = (uint32_t)stage->scene->sprites.count;
    bool inside_any = !settings->first && settings->question.expect == EXPECT_INSIDE;
    /* Of two sprites only the first is asked to lie inside, however many frames it has. */
    bool one_way = inside_any && count == 2;
    if (inside_any && !one_way)
        run_note(
            stage->run,
            "every sprite is asked to be inside another; for one container, put it first and add --first");
    Matchup matchup = {.rule = &(Rule){0}, .question = &settings->question};
    troupe_choose_range(&matchup.a, stage->scene, settings->first, one_way ? 1 : count);
    troupe_choose_range(&matchup.b, stage->scene, one_way, settings->first ? 1 : count);

    bool ok = matchup_verify(&matchup, stage, error);
    if (ok) {
        stage->run->totals.sprites = stage->actor_count;
        Findings findings = {.stage = stage};
        matchup_check(&matchup, &findings);
        findings_finish(&findings);
    }
    matchup_free(&matchup);
    return ok;
}

void operands_check(Run *run, const char *const *sprites, size_t count) {
    Scene scene = {.steps = -1};
    bool many = count > 2 || run->settings.first;
    Error error;
    bool ok = read_operands(&scene, sprites, count, &error);
    if (ok) {
        Stage stage;
        ok = stage_open(&stage, run, &scene, &error);
        many = many || (ok && stage.actor_count > 2);
        ok = ok && (many ? check_many(&stage, &error) : check_two(&stage, &error));
        stage_free(&stage);
    }
    if (!ok && count > 1 && !strpbrk(sprites[0], "./:@-") && !path_exists(sprites[0]))
        error_append(&error, "; the commands are batch, scene and info");
    if (!ok)
        run_emit_error(run, &error, NULL, NULL);
    if (many)
        run_emit_summary(run);
    scene_free(&scene);
}
