/* The one check of a pair, which every other goes through. */
#include "core/check.h"

#include "core/drawn.h"
#include "core/pixels.h"
#include "core/push.h"

SpritehitStatus sh_choose_method(unsigned traits, const SpritehitQuery *query,
                                 SpritehitMethod *method) {
    if (!(query->clearance >= 0) || isinf(query->clearance) ||
        (unsigned)query->method > SPRITEHIT_BY_EXACT)
        return SPRITEHIT_INVALID;
    SpritehitMethod asked = query->method;
    if (query->inside && (asked == SPRITEHIT_BY_BOX || asked == SPRITEHIT_BY_SHAPE))
        asked = SPRITEHIT_BY_AUTO;
    if (!(traits & SH_NO_LINE) && asked != SPRITEHIT_BY_BOX)
        *method = SPRITEHIT_BY_EXACT;
    else if (asked != SPRITEHIT_BY_AUTO)
        *method = asked;
    else if (traits & SH_SHAPE && !query->inside)
        *method = SPRITEHIT_BY_SHAPE;
    else
        *method = traits & SH_ON_GRID ? SPRITEHIT_BY_PIXEL : SPRITEHIT_BY_EXACT;
    return *method == SPRITEHIT_BY_SHAPE && !(traits & SH_SHAPE) ? SPRITEHIT_NOT_A_SHAPE
                                                                 : SPRITEHIT_OK;
}

/* Sets `collide` if they share a pixel, and under `inside` counts those that stick out. */
static SpritehitStatus scan(const ShSprite *a, const ShSprite *b, const SpritehitQuery *query,
                            SpritehitResult *result) {
    if (!a->empty && !b->empty && sh_rect_area(result->region) > SPRITEHIT_MAX_SCANNED)
        return SPRITEHIT_REGION_TOO_LARGE;
    if (query->verdict_only && !query->inside) {
        result->collide = result->collide || sh_pixels_overlap(a, b);
        return SPRITEHIT_OK;
    }
    uint64_t covered = 0;
    SpritehitStatus status = query->inside ? sh_pixels_covered(a, &covered) : SPRITEHIT_OK;
    if (status)
        return status;
    ShTally shared = sh_pixels_shared(a, b);
    result->collide = result->collide || shared.count > 0;
    result->pixels = shared.count;
    result->first = shared.first;
    result->bounds = shared.bounds;
    result->outside = query->inside ? covered - shared.count : 0;
    return SPRITEHIT_OK;
}

static SpritehitStatus check_pixels(const ShSprite *a, const ShSprite *b,
                                    const SpritehitQuery *query, SpritehitResult *result) {
    SpritehitStatus status = scan(a, b, query, result);
    result->counted = !query->verdict_only;
    result->inside = query->inside && result->pixels && !result->outside;
    /* Between pixels, a gap below 1 is a gap of 0. */
    double limit = sh_most(query->clearance, query->touching);
    if (status || (!query->measure && (result->collide || limit == 0)))
        return status;
    if (result->collide) {
        result->has_gap = result->has_push = true;
        return sh_pixels_push(a, b, &result->push);
    }
    double gap;
    status = sh_pixels_gap(a, b, query->measure ? INFINITY : limit, !query->measure, &gap);
    result->collide = gap < limit;
    result->has_gap = query->measure && isfinite(gap);
    result->gap = result->has_gap ? gap : 0;
    return status;
}

/* The rest of a result whose `collide` tells whether they overlap. */
static SpritehitStatus measure_solids(const ShPair *pair, const ShSprite *a, const ShSprite *b,
                                      const SpritehitQuery *query, SpritehitResult *result) {
    result->has_gap = query->measure;
    if (result->collide) {
        result->has_push = query->measure;
        return query->measure ? sh_solids_push(pair, a, b, &result->push) : SPRITEHIT_OK;
    }
    double limit = sh_pair_limit(pair, query);
    if (!query->measure && limit == 0)
        return SPRITEHIT_OK;
    double gap = sh_pair_gap(pair, query->measure ? INFINITY : limit, !query->measure);
    result->collide = gap < limit;
    result->has_gap = query->measure && isfinite(gap);
    result->gap = result->has_gap ? gap : 0;
    return SPRITEHIT_OK;
}

static SpritehitStatus check_shapes(const ShSprite *a, const ShSprite *b,
                                    const SpritehitQuery *query, SpritehitResult *result) {
    ShPair pair;
    if (!sh_pair_init(&pair, a, b, result->method))
        return SPRITEHIT_OK;
    result->collide = sh_pair_meeting(&pair, (ShMove){0}, NULL) == SH_OVERLAPPING;
    return measure_solids(&pair, a, b, query, result);
}

static SpritehitStatus check_exactly(const ShSprite *a, const ShSprite *b,
                                     const SpritehitQuery *query, SpritehitResult *result) {
    ShPair pair;
    result->counted = !query->verdict_only;
    if (!sh_pair_init(&pair, a, b, SPRITEHIT_BY_EXACT))
        return query->inside ? scan(a, b, query, result) : SPRITEHIT_OK;
    ShMeeting meeting =
        sh_pair_meeting(&pair, (ShMove){0}, result->counted ? &result->point : NULL);
    result->collide = meeting == SH_OVERLAPPING;
    result->inside = query->inside && meeting != SH_APART && sh_pair_inside(&pair, (ShMove){0}, 0);
    /* A shared pixel is a collision even where they only touch. */
    bool scans = meeting == SH_TOUCHING || (result->counted && result->collide) ||
                 (query->inside && !result->inside);
    SpritehitStatus status = scans ? scan(a, b, query, result) : SPRITEHIT_OK;
    result->has_point = result->counted && result->collide;
    result->point =
        meeting == SH_OVERLAPPING
            ? sh_plus(result->point, (SpritehitVector){(double)pair.base.x, (double)pair.base.y})
            : (SpritehitVector){(double)result->first.x + 0.5, (double)result->first.y + 0.5};
    return status ? status : measure_solids(&pair, a, b, query, result);
}

/* Each finds the verdict and the measures of a result that has its region and its method. */
static SpritehitStatus (*const METHODS[])(const ShSprite *, const ShSprite *,
                                          const SpritehitQuery *, SpritehitResult *) = {
    [SPRITEHIT_BY_PIXEL] = check_pixels,
    [SPRITEHIT_BY_BOX] = check_shapes,
    [SPRITEHIT_BY_SHAPE] = check_shapes,
    [SPRITEHIT_BY_EXACT] = check_exactly,
};

SpritehitStatus sh_check(const ShSprite *a, const ShSprite *b, const SpritehitQuery *query,
                         SpritehitResult *result) {
    *result = (SpritehitResult){.region = sh_rect_meet(a->box, b->box)};
    SpritehitStatus status = sh_choose_method(sh_traits(a) & sh_traits(b), query, &result->method);
    if (!status)
        status = METHODS[result->method](a, b, query, result);
    if (!status && query->measure && result->counted && result->pixels)
        sh_pixels_contact(a, b, result);
    return status;
}

SpritehitStatus spritehit_check(const SpritehitSprite *a, const SpritehitSprite *b,
                                const SpritehitQuery *query, SpritehitResult *result) {
    return sh_check(sh_sprite(a), sh_sprite(b), query, result);
}
