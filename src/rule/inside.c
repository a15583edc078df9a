/* `inside`: each sprite of `a` must lie within one sprite of `b`, or within all its
 * cells together. */
#include "rule/body.h"
#include "rule/kinds.h"
#include "rule/misses.h"
#include "run/moves.h"
#include "run/pair.h"

static bool is_within_tolerance(const Attempt *attempt, Counterpart b) {
    Search *search = attempt->search;
    if (attempt->is_strict || search->check->question->tolerance == 0)
        return false;
    SpritehitMover mover;
    SpritehitGroup *group = search_place_counterpart(search, b, &mover);
    bool is_within = pair_sticks_out_tolerably(
        &(PairQuery){&search->mover, &mover, search->check->question, search->stage->steps});
    spritehit_group_free(group);
    return is_within;
}

/* It must be inside every frame, and the worst one tells by how much it is not. */
static bool fits(Attempt *attempt, Counterpart b) {
    Search *search = attempt->search;
    Question question = *search->check->question;
    question.query.measure = question.query.verdict_only = false;
    uint32_t end = 1;
    if (!b.cells)
        search_partner_frames(search, b.first.sprite, &b.first.frame, &end);
    FrameRef worst = b.first;
    uint64_t outside = 0;
    bool inside = true;
    for (Counterpart each = b; (inside || attempt->counts) && each.first.frame < end;
         each.first.frame++) {
        SpritehitEncounter encounter;
        if (!search_ask(search, each, &question, !attempt->counts, &encounter))
            return false;
        if (encounter.result.inside || is_within_tolerance(attempt, each))
            continue;
        if (inside || encounter.result.outside > outside) {
            worst = each.first;
            outside = encounter.result.outside;
            inside = false;
        }
    }
    if (inside && search->stage->run->settings.all && !search->is_quiet)
        search_report(search, b, b.cell_count);
    if (!inside && attempt->counts && outside < attempt->outside) {
        attempt->outside = outside;
        attempt->b = worst;
    }
    return inside;
}

static void measure_miss(Attempt *attempt);

static const MissKind INSIDE = {fits, measure_miss};

typedef struct Fitting {
    Body body;
    bool is_strict;
} Fitting;

static bool fits_after(void *context, SpritehitPixel move) {
    Fitting *fitting = context;
    Body *body = &fitting->body;
    for (size_t i = 0; i < body->parts.count; i++) {
        Attempt attempt = {&body->search, &INSIDE, .is_strict = fitting->is_strict};
        if (body_take_part(body, body->parts.items[i], move))
            try_counterparts(&attempt);
        if (!attempt.satisfied)
            return false;
    }
    return true;
}

/* A cell cannot be dragged, and a thing takes its own parts with it, so neither gets a push. */
static void advise(const Search *search, SpritehitResult *result) {
    const RuleCheck *check = search->check;
    if (scene_layer_of(search->stage->scene, search->a.sprite) || check->rule->own ||
        search->stage->steps >= 0)
        return;
    Fitting fitting = {body_of(search, check->question), true};
    fitting.body.search.is_quiet = true;
    ShExtent room = sh_extent_grow(check->b->extent, check->question->tolerance);
    MoveRange range = {moves_into(body_extent(&fitting.body), room), 1, INFINITY,
                       .is_brief = !check->question->query.measure};
    result->has_push = shortest_move(range, fits_after, &fitting, &result->push);
    fitting.is_strict = false;
    if (!result->has_push && check->question->tolerance > 0)
        result->has_push = shortest_move(range, fits_after, &fitting, &result->push);
    body_free(&fitting.body);
}

static void measure_miss(Attempt *attempt) {
    SpritehitResult *result = &attempt->shortfall;
    attempt->counts = true;
    try_counterparts(attempt);
    attempt->b_is_nearest = attempt->outside < UINT64_MAX;
    if (!attempt->b_is_nearest)
        fits(attempt, (Counterpart){.first = attempt->b});
    result->counted = attempt->outside < UINT64_MAX;
    result->outside = result->counted ? attempt->outside : 0;
    if (attempt->search->check->question->query.measure ||
        attempt->search->stage->run->settings.illustrates)
        advise(attempt->search, result);
}

static void check_sprite(Search *search) {
    find_misses(search, &INSIDE);
    for (uint32_t left = prepare_other_frames(search, search->a.sprite); left; left--) {
        search->a.sprite += loose_id(1);
        if (!stage_entry(search->stage, search->a.sprite)->empty)
            find_misses(search, &INSIDE);
    }
}

void check_inside(RuleCheck *check) {
    search_each_sprite(check, check_sprite);
}
