/* Two moving sprites over time. Stretches of steps at which they are far apart are halved away. */
#include "core/check.h"
#include "core/motion.h"
#include "core/slide.h"

typedef struct Chase {
    const SpritehitMover *movers[2];
    SpritehitQuery verdict; /* the cheapest query that tells whether they collide */
    ShExtent apart;         /* every difference of a point of a from one of b, as placed */
    int32_t last_step;
    bool sweep;
    bool by_position; /* the answer depends on more than where one is from the other */
    SpritehitEncounter *encounter;
} Chase;

static SpritehitStatus sprites_at(const Chase *chase, int32_t step, ShSprite sprites[2]) {
    for (int i = 0; i < 2; i++) {
        const SpritehitMover *mover = chase->movers[i];
        sprites[i] = *sh_sprite(&mover->sprite);
        SpritehitStatus status =
            sh_move(&sprites[i], spritehit_motion_offset(&mover->motion, step));
        if (status)
            return status;
    }
    return SPRITEHIT_OK;
}

static SpritehitStatus check_at(const Chase *chase, int32_t step, const SpritehitQuery *query,
                                SpritehitResult *result) {
    ShSprite sprites[2];
    SpritehitStatus status = sprites_at(chase, step, sprites);
    return status ? status : sh_check(&sprites[0], &sprites[1], query, result);
}

static SpritehitVector slide_from(const SpritehitMover *mover, int32_t step, bool snapped) {
    SpritehitVector ends[2];
    for (int i = 0; i < 2; i++) {
        ends[i] = spritehit_motion_offset(&mover->motion, step + i);
        if (snapped)
            ends[i] = sh_snap((SpritehitVector){sh_sprite(&mover->sprite)->fraction.x + ends[i].x,
                                                sh_sprite(&mover->sprite)->fraction.y + ends[i].y});
    }
    return (SpritehitVector){ends[1].x - ends[0].x, ends[1].y - ends[0].y};
}

static SpritehitStatus sweep_from(const Chase *chase, int32_t step, const ShSprite sprites[2],
                                  const SpritehitQuery *query, double *time) {
    bool snapped = query->method == SPRITEHIT_BY_PIXEL;
    SpritehitVector by = sh_minus(slide_from(chase->movers[0], step, snapped),
                                  slide_from(chase->movers[1], step, snapped));
    *time = SH_NO_CONTACT;
    if (!chase->sweep || step == chase->last_step || (by.x == 0 && by.y == 0))
        return SPRITEHIT_OK;
    ShSprite after[2];
    SpritehitStatus status = sprites_at(chase, step + 1, after);
    return status ? status : sh_slide_failure(&(ShSlide){sprites, after, by, query}, time);
}

static SpritehitStatus look_at(const Chase *chase, int32_t step) {
    SpritehitEncounter *encounter = chase->encounter;
    ShSprite sprites[2];
    SpritehitResult result;
    SpritehitStatus status = sprites_at(chase, step, sprites);
    if (status || (status = sh_check(&sprites[0], &sprites[1], &chase->verdict, &result)))
        return status;
    if (result.collide)
        encounter->step = step;
    if (encounter->contact >= 0)
        return SPRITEHIT_OK;
    double time = result.collide ? 0 : SH_NO_CONTACT;
    if (!result.collide)
        status = sweep_from(chase, step, sprites, &chase->verdict, &time);
    if (time < SH_NO_CONTACT)
        encounter->contact = step + time;
    return status;
}

static bool is_point(ShExtent range) {
    return range.x0 == range.x1 && range.y0 == range.y1;
}

/* Whether every one of these steps gives the same answer: they rest, or move as one. */
static bool keep_formation(const Chase *chase, ShSteps steps) {
    const SpritehitMotion *motions[2] = {&chase->movers[0]->motion, &chase->movers[1]->motion};
    if (!is_point(sh_motion_relative_range(motions[0], motions[1], steps)))
        return false;
    return !chase->by_position || is_point(sh_motion_range(motions[0], steps));
}

static bool stay_apart(const Chase *chase, ShSteps steps) {
    ShExtent apart =
        sh_extent_add(chase->apart, sh_motion_relative_range(&chase->movers[0]->motion,
                                                             &chase->movers[1]->motion, steps));
    double reach = chase->verdict.clearance + SH_SNAP_MARGIN;
    return apart.x0 > reach || apart.y0 > reach || apart.x1 < -reach || apart.y1 < -reach;
}

/* Looks at the steps in order, and at the slide after each, until they collide at one. */
static SpritehitStatus find_collision(const Chase *chase, ShSteps steps) {
    ShSteps with_slide = {steps.first, steps.last + (steps.last < chase->last_step)};
    if (chase->encounter->step >= 0 || stay_apart(chase, with_slide))
        return SPRITEHIT_OK;
    if (steps.first == steps.last || keep_formation(chase, with_slide))
        return look_at(chase, steps.first);
    int32_t middle = (steps.first + steps.last) / 2;
    SpritehitStatus status = find_collision(chase, (ShSteps){steps.first, middle});
    return status ? status : find_collision(chase, (ShSteps){middle + 1, steps.last});
}

/* Whether all the ground that the box of `a` can cover in these steps is inside `b`. */
static bool stays_well_inside(const Chase *chase, ShSteps steps) {
    const SpritehitMover *a = chase->movers[0];
    const SpritehitMover *b = chase->movers[1];
    /* By pixel a fractional move may leave it covering nothing, which is not inside. */
    if (chase->by_position)
        return false;
    ShExtent ground = sh_extent_add(sh_world_extent(&a->sprite),
                                    sh_motion_relative_range(&a->motion, &b->motion, steps));
    ground = sh_extent_grow(ground, chase->verdict.method == SPRITEHIT_BY_PIXEL ? 1 : 0);
    SpritehitFigure figure = spritehit_rect_figure(ground.x1 - ground.x0, ground.y1 - ground.y0);
    SpritehitPlacement placement = spritehit_default_placement(&figure);
    placement.position = (SpritehitVector){ground.x0, ground.y0};
    SpritehitSprite box;
    ShPair pair;
    return !spritehit_place(&figure, &placement, &box) &&
           sh_pair_init(&pair, sh_sprite(&box), sh_sprite(&b->sprite), SPRITEHIT_BY_EXACT) &&
           sh_pair_inside(&pair, (ShMove){0}, 0);
}

static SpritehitStatus leave_at(const Chase *chase, int32_t step) {
    SpritehitResult result;
    SpritehitStatus status =
        check_at(chase, step, &(SpritehitQuery){chase->verdict.method, .inside = true}, &result);
    chase->encounter->leaves = step;
    chase->encounter->result.inside = false;
    chase->encounter->result.outside = status ? 0 : result.outside;
    return status;
}

static SpritehitStatus look_inside(const Chase *chase, int32_t step) {
    const SpritehitQuery query = {chase->verdict.method, .verdict_only = true, .inside = true};
    ShSprite sprites[2];
    SpritehitResult result;
    SpritehitStatus status = sprites_at(chase, step, sprites);
    if (status || (status = sh_check(&sprites[0], &sprites[1], &query, &result)))
        return status;
    if (!result.inside)
        return leave_at(chase, step);
    double time;
    status = sweep_from(chase, step, sprites, &query, &time);
    return status || time == SH_NO_CONTACT ? status : leave_at(chase, step + 1);
}

/* `is_first` keeps the first step from being passed over: it may cover nothing. */
static SpritehitStatus find_exit(const Chase *chase, ShSteps steps, bool is_first) {
    ShSteps with_slide = {steps.first, steps.last + (steps.last < chase->last_step)};
    if (chase->encounter->leaves >= 0)
        return SPRITEHIT_OK;
    if (steps.first == steps.last || keep_formation(chase, with_slide))
        return look_inside(chase, steps.first);
    if (!is_first && stays_well_inside(chase, with_slide))
        return SPRITEHIT_OK;
    int32_t middle = (steps.first + steps.last) / 2;
    SpritehitStatus status = find_exit(chase, (ShSteps){steps.first, middle}, is_first);
    return status ? status : find_exit(chase, (ShSteps){middle + 1, steps.last}, false);
}

SpritehitStatus spritehit_check_motion(const SpritehitMover *a, const SpritehitMover *b,
                                       const SpritehitQuery *query, SpritehitTimeline timeline,
                                       SpritehitEncounter *encounter) {
    *encounter = (SpritehitEncounter){.step = -1, .contact = -1, .leaves = -1};
    if (timeline.steps < 0 || timeline.steps > SPRITEHIT_MAX_STEPS ||
        !sh_motion_is_valid(&a->motion) || !sh_motion_is_valid(&b->motion))
        return SPRITEHIT_INVALID;
    bool whole =
        !timeline.steps || (sh_motion_is_whole(&a->motion) && sh_motion_is_whole(&b->motion));
    unsigned traits = sh_traits(sh_sprite(&a->sprite)) & sh_traits(sh_sprite(&b->sprite));
    SpritehitStatus status = sh_choose_method(whole ? traits : traits & ~(unsigned)SH_ON_GRID,
                                              query, &encounter->result.method);
    SpritehitQuery asked = *query;
    asked.method = encounter->result.method;
    ShSteps steps =
        sh_motion_steps(&a->motion, sh_motion_steps(&b->motion, (ShSteps){0, timeline.steps}));
    if (status || steps.first > steps.last)
        return status;
    Chase chase = {
        .movers = {a, b},
        .verdict = {.method = encounter->result.method,
                    .verdict_only = true,
                    .touching = query->touching,
                    .clearance = query->clearance},
        .apart = sh_extent_subtract(sh_world_extent(&a->sprite), sh_world_extent(&b->sprite)),
        .last_step = steps.last,
        .sweep = !timeline.no_sweep,
        /* Moving by a fraction changes which pixels a sprite covers. */
        .by_position = !whole && asked.method == SPRITEHIT_BY_PIXEL,
        .encounter = encounter,
    };
    if (!spritehit_is_empty(&a->sprite) && !spritehit_is_empty(&b->sprite))
        status = find_collision(&chase, steps);
    if (!status)
        status = check_at(&chase, (int32_t)sh_max(encounter->step, steps.first), &asked,
                          &encounter->result);
    encounter->result.collide = encounter->contact >= 0;
    return status || !query->inside ? status : find_exit(&chase, steps, true);
}
