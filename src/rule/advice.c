#include "rule/advice.h"

#include "rule/body.h"
#include "run/moves.h"
#include "run/pair.h"
#include "stage/derive.h"

/* Up to this tolerance, trying each move is cheaper than to measure how deep a thing lies. */
enum { SMALL_TOLERANCE = 32 };

typedef LIST(SpritehitSprite) Sprites;

/* Adds a slab of this thickness beyond each side of the level, whose corners go clockwise. */
static void add_surroundings(const Scene *scene, double thickness, Sprites *slabs) {
    const SpritehitFigure *bounds = scene_lead(scene, scene->bounds)->parts->shape;
    for (size_t i = 0; i < bounds->point_count; i++) {
        SpritehitVector from = bounds->points[i];
        SpritehitVector side = sh_minus(bounds->points[(i + 1) % bounds->point_count], from);
        SpritehitVector along = sh_times(side, 1 / sh_length(side));
        SpritehitVector out = sh_times(sh_normal(along), -1);
        SpritehitFigure slab = spritehit_rect_figure(sh_length(side) + 2 * thickness, thickness);
        SpritehitPlacement placement = spritehit_default_placement(&slab);
        from = sh_minus(from, sh_times(along, thickness));
        placement.matrix = (SpritehitMatrix){along.x, along.y, out.x, out.y, from.x, from.y};
        SpritehitSprite sprite;
        if (!spritehit_place(&slab, &placement, &sprite))
            LIST_ADD(slabs, sprite);
    }
}

/* Sets the search's push: of `a`, from all of `b` within this distance as it stands at the step. */
static SpritehitStatus push_within(Search *search, const SpritehitMover *a, int32_t step,
                                   double distance, bool *has_met_all) {
    SpriteIds near = {0};
    Sprites parts = {0};
    search_gather(search, a, distance, &near);
    *has_met_all = search->check->rule->own || near.count + 1 > search->check->b->count;
    if (search->keeps_in_level) {
        ShExtent own = sh_world_extent(&a->sprite);
        add_surroundings(search->stage->scene, ceil(distance + own.x1 - own.x0 + own.y1 - own.y0),
                         &parts);
        *has_met_all = false;
    }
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

bool can_move_clear(Search *search, SpritehitPixel *move) {
    Question question = overlap_question(search->check);
    MoveRange range = {ANY_MOVE, 1, .longest = question.tolerance};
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
    Question overlap = overlap_question(search->check);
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
        record->pushes_b = only_b_can_be_dragged(search, b);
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

/* A thing on its way to a place that passes its rule. */
typedef struct Mending {
    Body body;
    bool keeps_in_level;
    SpritehitRect moves; /* those that are worth a try */
} Mending;

static bool ends_in_level(Body *body, SpritehitPixel move) {
    Search *search = &body->search;
    const Scene *scene = search->stage->scene;
    Counterpart bounds = {.first.sprite = loose_id(scene_thing(scene, scene->bounds)->lead)};
    Question inside = {EXPECT_INSIDE, .prefers_pixels = true};
    SpritehitEncounter encounter;
    for (size_t i = 0; i < body->parts.count; i++)
        if (!body_take_part(body, body->parts.items[i], move) ||
            !search_ask(search, bounds, &inside, true, &encounter) || !encounter.result.inside)
            return false;
    return true;
}

static bool mends(void *context, SpritehitPixel move) {
    Mending *mending = context;
    return body_is_free(&mending->body, move) &&
           (!mending->keeps_in_level || ends_in_level(&mending->body, move));
}

/* The push that undoes the overlap is the answer if it mends all, and else no answer is shorter. */
static bool find_mending_move(Mending *mending, SpritehitResult pushed, SpritehitPixel *move) {
    *move = pushed.push;
    if (pushed.has_push && mends(mending, *move))
        return true;
    MoveRange range = {mending->moves, pushed.has_push ? push_length(pushed.push) : 1, INFINITY,
                       .is_brief = !mending->body.question->query.measure};
    return shortest_move(range, mends, mending, move);
}

static bool mend_within_level(const Search *search, Mending *mending, SpritehitPixel *move) {
    ShExtent level;
    if (!stage_own_bounds(search->stage, &level))
        return false;
    ShExtent own = body_extent(&mending->body);
    mending->moves = moves_into(own, level);
    if (!mending->moves.w)
        return false;
    mending->keeps_in_level = true;
    *move = search->pushed.push;
    if (search->pushed.has_push && mends(mending, *move))
        return true;
    Search confined = {search->check, search->stage, search->a, .keeps_in_level = true};
    ShExtent both = sh_extent_join(own, level);
    return !push_from_all(&confined, 0, hypot(both.x1 - both.x0, both.y1 - both.y0)) &&
           confined.knows_push && find_mending_move(mending, confined.pushed, move);
}

/* The move ends within the level if any does, and makes good the clearance too. */
static SpritehitStatus find_advice(Search *search) {
    if (search->knows_advice)
        return SPRITEHIT_OK;
    SpritehitStatus status = push_from_all(search, 0, INFINITY);
    if (status)
        return status;
    Mending mending = {body_of(search, search->check->question), .keeps_in_level = false};
    mending.body.search.is_quiet = true;
    search->has_advice = mend_within_level(search, &mending, &search->advice);
    mending.keeps_in_level = false;
    mending.moves = ANY_MOVE;
    if (!search->has_advice)
        search->has_advice = find_mending_move(&mending, search->pushed, &search->advice);
    search->knows_advice = true;
    body_free(&mending.body);
    return SPRITEHIT_OK;
}

bool advise_move(Search *search, SpritehitPixel *move) {
    bool has_one = !find_advice(search) && search->has_advice;
    *move = search->advice;
    return has_one;
}

static SpritehitStatus advise_in_motion(Search *search, PairRecord *record) {
    SpritehitResult *result = &record->encounter.result;
    pair_add_push(search->stage->run, record);
    if (!result->has_push)
        return SPRITEHIT_OK;
    SpritehitStatus status = push_from_all(search, record->encounter.step, INFINITY);
    result->has_push = !status;
    if (!status && search->pushed.has_push)
        result->push = search->pushed.push;
    return status;
}

SpritehitStatus advise_push(Search *search, FrameRef b, PairRecord *record) {
    SpritehitResult *result = &record->encounter.result;
    if (!result->collide || record->question->expect == EXPECT_INSIDE)
        return SPRITEHIT_OK;
    if (record->steps >= 0)
        return advise_in_motion(search, record);
    RuleCheck mirror;
    Search mirrored = search_mirrored(search, b, &mirror);
    record->pushes_b = only_b_can_be_dragged(search, b);
    Search *mover = record->pushes_b ? &mirrored : search;
    result->has_push = false;
    /* A cell cannot be dragged, and a thing takes its own parts with it. */
    if (scene_layer_of(search->stage->scene, mover->a.sprite) || search->check->rule->own)
        return SPRITEHIT_OK;
    SpritehitStatus status = find_advice(mover);
    result->has_push = !status && mover->has_advice;
    result->push = mover->advice;
    return status;
}
