/* A way through an area, for pictures. It passes the fewest spans, so it is short but not the
 * shortest. */
#include "core/walk/regions.h"

#include <stdlib.h>

typedef struct Step {
    uint32_t span, stripe;
    uint32_t before; /* the step that led here */
} Step;

typedef struct Flood {
    const ShArea *area;
    Step *steps;
    uint32_t count;
    bool *is_reached; /* for each span */
} Flood;

static void step_to_stripe(Flood *flood, uint32_t from, uint32_t stripe) {
    const ShArea *area = flood->area;
    ShSpan own = area->spans[flood->steps[from].span];
    for (uint32_t k = sh_stripe_span_from(area, &area->stripes[stripe], own.x0);
         k < area->stripes[stripe].end && area->spans[k].x0 < own.x1; k++) {
        if (!flood->is_reached[k])
            flood->steps[flood->count++] = (Step){k, stripe, from};
        flood->is_reached[k] = true;
    }
}

static void retrace(const Flood *flood, uint32_t last, SpritehitPixel to, ShVisitCorner *visit,
                    void *context) {
    const ShArea *area = flood->area;
    visit(context, to);
    for (uint32_t at = last; at; at = flood->steps[at].before) {
        Step step = flood->steps[at];
        Step before = flood->steps[step.before];
        int64_t left = sh_max(area->spans[step.span].x0, area->spans[before.span].x0);
        int64_t right = sh_min(area->spans[step.span].x1, area->spans[before.span].x1);
        const ShStripe *stripe = &area->stripes[before.stripe];
        to.x = sh_max(left, sh_min(to.x, right - 1));
        visit(context, to);
        to.y = ((int64_t)stripe->y0 + stripe->y1 - 1) / 2;
        visit(context, to);
    }
}

bool sh_area_way(const ShArea *area, SpritehitPixel from, SpritehitPixel to, ShVisitCorner *visit,
                 void *context) {
    uint32_t start;
    uint32_t goal;
    if (!sh_area_find(area, from.x, from.y, &start) || !sh_area_find(area, to.x, to.y, &goal))
        return false;
    Flood flood = {area, calloc(area->span_count, sizeof(Step)), 0,
                   calloc(area->span_count, sizeof(bool))};
    if (flood.steps && flood.is_reached) {
        flood.steps[flood.count++] = (Step){start, (uint32_t)sh_area_stripe_from(area, from.y), 0};
        flood.is_reached[start] = true;
    }
    uint32_t at = 0;
    for (; at < flood.count && flood.steps[at].span != goal; at++) {
        uint32_t stripe = flood.steps[at].stripe;
        if (stripe && area->stripes[stripe - 1].y1 == area->stripes[stripe].y0)
            step_to_stripe(&flood, at, stripe - 1);
        if (stripe + 1 < area->stripe_count &&
            area->stripes[stripe].y1 == area->stripes[stripe + 1].y0)
            step_to_stripe(&flood, at, stripe + 1);
    }
    if (at < flood.count) {
        retrace(&flood, at, to, visit, context);
        visit(context, from);
    }
    free(flood.steps);
    free(flood.is_reached);
    return at < flood.count;
}
