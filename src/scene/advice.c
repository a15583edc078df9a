#include "scene/advice.h"

#include "run/pair.h"
#include "scene/body.h"
#include "scene/moves.h"

/* Up to this tolerance, trying each move is cheaper than to measure how deep a thing lies. */
enum { SMALL_TOLERANCE = 32 };

/* Sets the search's push: of `a`, from all of `b` within this distance as it stands at the step. */
static SpritehitStatus push_within(Search *search, const SpritehitMover *a, int32_t step,
                                   double distance, bool *has_met_all) {
    SpriteIds near = {0};
    LIST(SpritehitSprite) parts = {0};
    search_gather(search, a, distance, &near);
    *has_met_all = near.count + 1 > search->check->b->count;
    for (size_t i = 0; i < near.count; i++) {
        FrameRef b = {near.items[i], 0};
        uint32_t end;
        for (search_partner_frames(search, b.sprite, &b.frame, &end); b.frame < end; b.frame++) {
            SpritehitMover mover;
            SpritehitSprite sprite;
            stage_place(search->stage, b, &mover);
            if (sprite_at(&mover, step, &sprite))
                LIST_ADD(&parts, sprite);
        }
    }
    SpritehitMover all = {.motion = spritehit_default_motion()};
    SpritehitGroup *group = spritehit_group_new(parts.items, parts.count, &all.sprite);
    SpritehitStatus status = SPRITEHIT_NO_MEMORY;
    if (group)
        status = pair_push(search->stage->run, &(PairQuery){a, &all, search->check->question, -1},
                           &search->pushed);
    spritehit_group_free(group);
    free(parts.items);
    free(near.items);
    return status;
}

/*
 * Sets the search's push, of its whole thing. A push that is no longer than some distance meets
 * nothing beyond it, so the distance grows only until it is, or is past `longest`.
 */
static SpritehitStatus push_from_all(Search *search, int32_t step, double longest) {
    if (search->knows_push && search->push_step == step)
        return SPRITEHIT_OK;
    Body body = body_of(search, search->check->question);
    SpritehitMover whole;
    SpritehitGroup *group = body_join(&body, &whole);
    SpritehitMover a = {.motion = spritehit_default_motion()};
    sprite_at(&whole, step, &a.sprite);
    SpritehitStatus status = SPRITEHIT_OK;
    bool is_final = false;
    for (int64_t distance = 16; !status && !is_final && (double)distance < 2 * longest + 32;
         distance *= 2) {
        status = push_within(search, &a, step, (double)distance, &is_final);
        is_final = is_final || !search->pushed.has_push ||
                   push_length(search->pushed.push) <= (double)distance;
    }
    search->knows_push = !status && is_final;
    search->push_step = step;
    spritehit_group_free(group);
    body_free(&body);
    return status;
}

/* The question without the gap that it may ask for, so that only an overlap collides. */
static Question overlap_question(const Search *search) {
    Question question = *search->check->question;
    question.query = (SpritehitQuery){.method = question.query.method};
    return question;
}

static bool can_move_clear(Search *search, SpritehitPixel *move) {
    Question question = overlap_question(search);
    MoveRange range = {ANY_MOVE, 1, question.tolerance};
    if (question.tolerance > SMALL_TOLERANCE && !push_from_all(search, 0, question.tolerance) &&
        search->pushed.has_push)
        range.shortest = sh_most(1, push_length(search->pushed.push) - SH_SNAP_MARGIN);
    Body body = body_of(search, &question);
    bool can = shortest_move(range, body_is_free, &body, move);
    body_free(&body);
    return can;
}

static bool other_can_move_clear(const Search *search, FrameRef b, SpritehitPixel *move) {
    RuleCheck mirror;
    Search mirrored = search_mirrored(search, b, &mirror);
    return can_move_clear(&mirrored, move);
}

static bool only_b_can_be_dragged(const Search *search, FrameRef b) {
    const Scene *scene = search->stage->scene;
    return scene_layer_of(scene, search->a.sprite) && !scene_layer_of(scene, b.sprite);
}

static bool excuses_at_rest(Search *search, FrameRef b, PairRecord *record) {
    const RuleCheck *check = search->check;
    const Scene *scene = search->stage->scene;
    SpritehitResult *result = &record->encounter.result;
    Question overlap = overlap_question(search);
    SpritehitEncounter encounter;
    PairQuery asked = {&record->record.a->mover, &record->record.b->mover, &overlap, -1};
    if (pair_verdict(search->stage->run, &asked, &encounter) || !encounter.result.collide)
        return false;
    bool is_mutual = selection_has(check->a, scene, b.sprite) &&
                     selection_has(check->b, scene, search->a.sprite) &&
                     !scene_layer_of(scene, b.sprite);
    SpritehitPixel move;
    bool excused = only_b_can_be_dragged(search, b)
                       ? other_can_move_clear(search, b, &move)
                       : can_move_clear(search, &move) &&
                             (!is_mutual || other_can_move_clear(search, b, &(SpritehitPixel){0}));
    if (excused) {
        result->has_push = true;
        result->push = move;
    }
    return excused;
}

bool tolerance_excuses(Search *search, FrameRef b, PairRecord *record) {
    if (!pair_may_be_tolerated(record))
        return false;
    if (record->steps < 0)
        return excuses_at_rest(search, b, record);
    return !advise_push(search, b, record) && pair_push_is_tolerated(search->stage->run, record);
}

SpritehitStatus advise_push(Search *search, FrameRef b, PairRecord *record) {
    (void)b;
    SpritehitResult *result = &record->encounter.result;
    pair_add_push(search->stage->run, record);
    if (!result->has_push)
        return SPRITEHIT_OK;
    SpritehitStatus status =
        push_from_all(search, record->steps < 0 ? 0 : record->encounter.step, INFINITY);
    result->has_push = !status;
    if (!status && search->pushed.has_push)
        result->push = search->pushed.push;
    return status;
}
