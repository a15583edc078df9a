#include "flat.h"

#include <math.h>

static SpritehitStatus place(const SpritehitMask *mask, const FlatSprite *flat,
                             SpritehitSprite *sprite) {
    SpritehitFigure figure = spritehit_mask_figure(mask);
    SpritehitPlacement placement = spritehit_default_placement(&figure);
    placement.position = flat->position;
    placement.size = flat->size;
    placement.origin = flat->origin;
    placement.scale = flat->scale;
    placement.rotate = flat->rotate;
    placement.flip_x = flat->flip_x != 0;
    placement.flip_y = flat->flip_y != 0;
    placement.matrix = flat->matrix;
    return spritehit_place(&figure, &placement, sprite);
}

static SpritehitVector pair(bool known, double x, double y) {
    return known ? (SpritehitVector){x, y} : (SpritehitVector){NAN, NAN};
}

SpritehitStatus flat_check(const SpritehitMask *a, const SpritehitMask *b,
                           const FlatQuestion *question, FlatAnswer *answer) {
    if (!(question->method >= SPRITEHIT_BY_AUTO && question->method <= SPRITEHIT_BY_EXACT))
        return SPRITEHIT_INVALID;
    SpritehitQuery query = {(SpritehitMethod)question->method,
                            false,
                            question->touching != 0,
                            question->clearance,
                            question->measure != 0,
                            question->inside != 0};
    SpritehitSprite sprites[2];
    SpritehitResult r;
    SpritehitStatus status = place(a, &question->sprites[0], &sprites[0]);
    status = status ? status : place(b, &question->sprites[1], &sprites[1]);
    status = status ? status : spritehit_check(&sprites[0], &sprites[1], &query, &r);
    if (status)
        return status;
    *answer = (FlatAnswer){r.collide,
                           r.method,
                           r.counted ? (double)r.pixels : NAN,
                           r.has_gap ? r.gap : NAN,
                           query.inside ? (double)r.inside : NAN,
                           pair(r.pixels, (double)r.first.x, (double)r.first.y),
                           pair(r.pixels, (double)r.bounds.x, (double)r.bounds.y),
                           pair(r.pixels, (double)r.bounds.w, (double)r.bounds.h),
                           pair(r.has_push, (double)r.push.x, (double)r.push.y),
                           pair(r.has_centroid, r.centroid.x, r.centroid.y),
                           pair(r.has_normal, r.normal.x, r.normal.y)};
    return SPRITEHIT_OK;
}
