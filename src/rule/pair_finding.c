/*
 * From a pair that a search has met to its finding. The outcome is decided first, from the question
 * alone. Only then is it explained, for the reports and baselines that want that, so that the
 * format of a report can never change a verdict.
 */
#include "rule/advice.h"
#include "run/pair.h"

static SpritehitStatus decide(Search *search, FrameRef b, PairRecord *record) {
    Run *run = search->stage->run;
    SpritehitStatus status = pair_answer(run, record);
    if (status)
        return status;
    if (search->check->judges_pairs_alone) {
        pair_judge_alone(run, record);
        return SPRITEHIT_OK;
    }
    pair_judge(record, tolerance_excuses(search, b, record) || pair_is_tolerably_inside(record));
    bool needs_push = record->question->query.measure && !record->tolerated;
    return needs_push ? advise_push(search, b, record) : SPRITEHIT_OK;
}

static void explain(Search *search, FrameRef b, PairRecord *record) {
    Run *run = search->stage->run;
    if (search->check->judges_pairs_alone || record->tolerated)
        return;
    search->is_quiet = true;
    if (run->settings.illustrates && !record->question->query.measure)
        advise_push(search, b, record);
    if (run->baseline && !record->ok)
        pair_weigh(run, record);
    search->is_quiet = false;
}

static double contact_of(const PairRecord *record) {
    if (!record->encounter.result.collide)
        return INFINITY;
    return record->steps < 0 ? 0 : record->encounter.contact;
}

void search_report(Search *search, Counterpart b, size_t cells_hit) {
    Stage *stage = search->stage;
    const RuleCheck *check = search->check;
    ReportedSprite sprites[2];
    stage_report(stage, search->a, 0, 0, &sprites[0]);
    stage_report(stage, b.first, 0, 1, &sprites[1]);
    stage_suit(stage, search->a.sprite, b.first.sprite, &sprites[0].mover);
    stage_suit(stage, b.first.sprite, search->a.sprite, &sprites[1].mover);
    SpritehitGroup *group =
        b.cells ? stage_join(stage, b.cells, b.cell_count, &sprites[1].mover) : NULL;
    PairRecord record = {.record = {&PAIR_RECORD, .a = &sprites[0], .b = &sprites[1]},
                         .question = check->question,
                         .steps = stage->steps,
                         .joins_cells = b.cells,
                         .cells = cells_hit};
    SpritehitStatus status = decide(search, b.first, &record);
    if (status) {
        search_fail(search, b.first, status);
    } else if (!record.tolerated || stage->run->settings.all) {
        explain(search, b.first, &record);
        record.record.load_ns = stage_claim_load_ns(stage, search->a.sprite) +
                                stage_claim_load_ns(stage, b.first.sprite);
        Finding finding = {
            .pair = record,
            .sides = {subject_of(check, check->a, search->a), subject_of(check, check->b, b.first)},
            .contact = contact_of(&record)};
        finding.sides[1].joined = (SpriteIds){(SpriteId *)b.cells, b.cell_count, 0};
        rule_check_add(check, &finding);
    }
    spritehit_group_free(group);
}
