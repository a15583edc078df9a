/* Two moving sprites over time. Stretches of steps at which they are far apart are halved away. */
#include "core/check.h"
#include "core/motion.h"
#include "core/nearest.h"
#include "core/shape.h"
#include "core/sprite.h"

typedef struct Chase {
    const SpritehitMover *movers[2];
    SpritehitQuery verdict; /* the cheapest query that tells whether they collide */
    ShExtent apart;         /* every difference of a point of a from one of b, as placed */
    int32_t last_step;
    bool sweep;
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
                                  double *time) {
    SpritehitMethod method = chase->verdict.method;
    bool by_pixel = method == SPRITEHIT_BY_PIXEL;
    SpritehitVector a_slide = slide_from(chase->movers[0], step, by_pixel);
    SpritehitVector b_slide = slide_from(chase->movers[1], step, by_pixel);
    SpritehitVector slide = {a_slide.x - b_slide.x, a_slide.y - b_slide.y};
    *time = SH_NO_CONTACT;
    if (slide.x == 0 && slide.y == 0)
        return SPRITEHIT_OK;
    if (by_pixel)
        return sh_pixels_contact(&sprites[0], &sprites[1], slide, time);
    ShShapePair pair = sh_shape_pair(&sprites[0], &sprites[1], method);
    *time = sh_shapes_contact(&pair, slide);
    return SPRITEHIT_OK;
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
    if (!result.collide && chase->sweep && step < chase->last_step)
        status = sweep_from(chase, step, sprites, &time);
    if (time < SH_NO_CONTACT)
        encounter->contact = step + time;
    return status;
}

static bool is_point(ShExtent range) {
    return range.x0 == range.x1 && range.y0 == range.y1;
}

static bool is_whole(SpritehitVector vector) {
    return vector.x == floor(vector.x) && vector.y == floor(vector.y);
}

/* Whether every one of these steps gives the same answer: they rest, or move as one. */
static bool keep_formation(const Chase *chase, ShSteps steps) {
    const SpritehitMotion *motions[2] = {&chase->movers[0]->motion, &chase->movers[1]->motion};
    if (!is_point(sh_motion_relative_range(motions[0], motions[1], steps)))
        return false;
    /* Moving by a fraction changes which pixels a sprite covers. */
    for (int i = 0; i < 2 && chase->verdict.method == SPRITEHIT_BY_PIXEL; i++)
        if (!is_point(sh_motion_range(motions[i], steps)) &&
            (motions[i]->path || !is_whole(motions[i]->velocity) || !is_whole(motions[i]->accel)))
            return false;
    return true;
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

static SpritehitStatus find_exit(const Chase *chase, ShSteps steps) {
    SpritehitEncounter *encounter = chase->encounter;
    if (encounter->leaves >= 0)
        return SPRITEHIT_OK;
    if (steps.first < steps.last && !keep_formation(chase, steps)) {
        int32_t middle = (steps.first + steps.last) / 2;
        SpritehitStatus status = find_exit(chase, (ShSteps){steps.first, middle});
        return status ? status : find_exit(chase, (ShSteps){middle + 1, steps.last});
    }
    SpritehitResult result;
    SpritehitStatus status =
        check_at(chase, steps.first, &(SpritehitQuery){.inside = true}, &result);
    if (!status && !result.inside) {
        encounter->leaves = steps.first;
        encounter->result.inside = false;
        encounter->result.outside = result.outside;
    }
    return status;
}

SpritehitStatus spritehit_check_motion(const SpritehitMover *a, const SpritehitMover *b,
                                       const SpritehitQuery *query, SpritehitTimeline timeline,
                                       SpritehitEncounter *encounter) {
    *encounter = (SpritehitEncounter){.step = -1, .contact = -1, .leaves = -1};
    if (timeline.steps < 0 || timeline.steps > SPRITEHIT_MAX_STEPS ||
        !sh_motion_is_valid(&a->motion) || !sh_motion_is_valid(&b->motion))
        return SPRITEHIT_INVALID;
    SpritehitStatus status = sh_choose_method(sh_sprite(&a->sprite), sh_sprite(&b->sprite), query,
                                              &encounter->result.method);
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
        .encounter = encounter,
    };
    if (!spritehit_is_empty(&a->sprite) && !spritehit_is_empty(&b->sprite))
        status = find_collision(&chase, steps);
    if (!status)
        status = check_at(&chase, (int32_t)sh_max(encounter->step, steps.first), query,
                          &encounter->result);
    encounter->result.collide = encounter->contact >= 0;
    return status || !query->inside ? status : find_exit(&chase, steps);
}
