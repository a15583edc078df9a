/* The one check of a pair, which every other goes through. */
#include "core/check.h"

#include "core/nearest.h"
#include "core/pixels.h"
#include "core/push.h"
#include "core/rect.h"
#include "core/shape.h"

#include <math.h>

SpritehitStatus sh_choose_method(const ShSprite *a, const ShSprite *b, const SpritehitQuery *query,
                                 SpritehitMethod *method) {
    if (!(query->clearance >= 0) || isinf(query->clearance) ||
        (unsigned)query->method > SPRITEHIT_BY_SHAPE)
        return SPRITEHIT_INVALID;
    *method = query->inside ? SPRITEHIT_BY_PIXEL : query->method;
    if (*method == SPRITEHIT_BY_PIXEL || *method == SPRITEHIT_BY_BOX)
        return SPRITEHIT_OK;
    bool shapes =
        sh_is_shape((const SpritehitSprite *)a) && sh_is_shape((const SpritehitSprite *)b);
    if (*method == SPRITEHIT_BY_SHAPE && !shapes)
        return SPRITEHIT_NOT_A_SHAPE;
    *method = shapes ? SPRITEHIT_BY_SHAPE : SPRITEHIT_BY_PIXEL;
    return SPRITEHIT_OK;
}

static SpritehitStatus check_shapes(const ShSprite *a, const ShSprite *b,
                                    const SpritehitQuery *query, SpritehitResult *result) {
    if (a->empty || b->empty)
        return SPRITEHIT_OK;
    ShShapePair pair = sh_shape_pair(a, b, result->method);
    double separation = sh_shapes_separation(&pair);
    result->collide = separation < 0 || separation < query->clearance - pair.tolerance ||
                      (separation == 0 && (query->touching || query->clearance > 0));
    result->has_gap = query->measure;
    result->gap = query->measure ? sh_most(separation, 0) : 0;
    return SPRITEHIT_OK;
}

static SpritehitStatus count_pixels(const ShSprite *a, const ShSprite *b,
                                    const SpritehitQuery *query, SpritehitResult *result) {
    uint64_t covered = 0;
    SpritehitStatus status = query->inside ? sh_pixels_covered(a, &covered) : SPRITEHIT_OK;
    if (status)
        return status;
    ShTally shared = sh_pixels_shared(a, b);
    result->collide = shared.count > 0;
    result->counted = !query->verdict_only;
    result->pixels = shared.count;
    result->first = shared.first;
    result->bounds = shared.bounds;
    if (query->inside) {
        result->outside = covered - shared.count;
        result->inside = covered > 0 && !result->outside;
    }
    return SPRITEHIT_OK;
}

static SpritehitStatus measure_pixels(const ShSprite *a, const ShSprite *b,
                                      SpritehitResult *result) {
    if (result->collide) {
        result->has_gap = result->has_push = true;
        return sh_push(a, b, &result->push);
    }
    SpritehitStatus status = sh_pixels_gap(a, b, &result->gap);
    result->has_gap = isfinite(result->gap);
    return status;
}

static SpritehitStatus check_pixels(const ShSprite *a, const ShSprite *b,
                                    const SpritehitQuery *query, SpritehitResult *result) {
    if (!a->empty && !b->empty) {
        if (sh_rect_area(result->region) > SPRITEHIT_MAX_SCANNED)
            return SPRITEHIT_REGION_TOO_LARGE;
        if (query->measure &&
            sh_max(sh_rect_area(a->box), sh_rect_area(b->box)) > SPRITEHIT_MAX_MEASURED)
            return SPRITEHIT_TOO_LARGE_TO_MEASURE;
    }
    SpritehitStatus status = SPRITEHIT_OK;
    if (query->verdict_only && !query->inside)
        result->collide = sh_pixels_overlap(a, b);
    else
        status = count_pixels(a, b, query, result);
    if (!status && query->measure)
        status = measure_pixels(a, b, result);
    /* Between pixels, a gap below 1 is a gap of 0. */
    double limit = sh_most(query->clearance, query->touching);
    if (status || result->collide || limit == 0)
        return status;
    if (!query->measure)
        return sh_pixels_nearer_than(a, b, limit, &result->collide);
    result->collide = result->gap < limit;
    return SPRITEHIT_OK;
}

/* Each finds the verdict and the measures of a result that has its region and its method. */
static SpritehitStatus (*const METHODS[])(const ShSprite *, const ShSprite *,
                                          const SpritehitQuery *, SpritehitResult *) = {
    [SPRITEHIT_BY_PIXEL] = check_pixels,
    [SPRITEHIT_BY_BOX] = check_shapes,
    [SPRITEHIT_BY_SHAPE] = check_shapes,
};

SpritehitStatus sh_check(const ShSprite *a, const ShSprite *b, const SpritehitQuery *query,
                         SpritehitResult *result) {
    *result = (SpritehitResult){.region = sh_rect_meet(a->box, b->box)};
    SpritehitStatus status = sh_choose_method(a, b, query, &result->method);
    return status ? status : METHODS[result->method](a, b, query, result);
}

SpritehitStatus spritehit_check(const SpritehitSprite *a, const SpritehitSprite *b,
                                const SpritehitQuery *query, SpritehitResult *result) {
    return sh_check(sh_sprite(a), sh_sprite(b), query, result);
}
