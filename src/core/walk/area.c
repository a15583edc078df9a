#include "core/walk/area.h"

#include <stdlib.h>
#include <string.h>

void sh_area_free(ShArea *area) {
    free(area->stripes);
    free(area->spans);
    *area = (ShArea){0};
}

bool sh_make_room(void *items, size_t count, size_t *room, size_t item_size) {
    if (count < *room)
        return true;
    size_t larger = *room + *room / 2 + 4;
    void *grown = realloc(*(void **)items, larger * item_size);
    if (!grown)
        return false;
    *(void **)items = grown;
    *room = larger;
    return true;
}

static uint32_t open_stripe_start(const ShArea *area) {
    return area->stripe_count ? area->stripes[area->stripe_count - 1].end : 0;
}

SpritehitStatus sh_area_add_span(ShArea *area, int32_t x0, int32_t x1) {
    if (x0 >= x1)
        return SPRITEHIT_OK;
    if (area->span_count > open_stripe_start(area) && x0 <= area->spans[area->span_count - 1].x1) {
        ShSpan *last = &area->spans[area->span_count - 1];
        last->x1 = x1 > last->x1 ? x1 : last->x1;
        return SPRITEHIT_OK;
    }
    if (area->span_count == SPRITEHIT_MAX_RUNS)
        return SPRITEHIT_TOO_INTRICATE;
    if (!sh_make_room(&area->spans, area->span_count, &area->span_room, sizeof(ShSpan)))
        return SPRITEHIT_NO_MEMORY;
    area->spans[area->span_count++] = (ShSpan){x0, x1};
    return SPRITEHIT_OK;
}

SpritehitStatus sh_area_end_stripe(ShArea *area, int32_t y0, int32_t y1) {
    ShStripe stripe = {y0, y1, open_stripe_start(area), (uint32_t)area->span_count};
    size_t count = stripe.end - stripe.first;
    if (!count)
        return SPRITEHIT_OK;
    ShStripe *last = area->stripe_count ? &area->stripes[area->stripe_count - 1] : NULL;
    if (last && last->y1 == y0 && last->end - last->first == count &&
        !memcmp(area->spans + last->first, area->spans + stripe.first, count * sizeof(ShSpan))) {
        last->y1 = y1;
        area->span_count = stripe.first;
        return SPRITEHIT_OK;
    }
    if (!sh_make_room(&area->stripes, area->stripe_count, &area->stripe_room, sizeof stripe))
        return SPRITEHIT_NO_MEMORY;
    area->stripes[area->stripe_count++] = stripe;
    return SPRITEHIT_OK;
}

SpritehitStatus sh_area_of_rect(ShArea *area, SpritehitRect rect) {
    SpritehitStatus status = sh_area_add_span(area, (int32_t)rect.x, (int32_t)(rect.x + rect.w));
    return status ? status : sh_area_end_stripe(area, (int32_t)rect.y, (int32_t)(rect.y + rect.h));
}

/* Adds what of one stripe's spans lies outside the other's. */
static SpritehitStatus cut_stripe(ShArea *area, const ShSpan *span, const ShSpan *end,
                                  const ShSpan *cutter, const ShSpan *cutters_end) {
    SpritehitStatus status = SPRITEHIT_OK;
    for (; !status && span < end; span++) {
        while (cutter < cutters_end && cutter->x1 <= span->x0)
            cutter++;
        int32_t x = span->x0;
        for (const ShSpan *each = cutter; !status && each < cutters_end && each->x0 < span->x1;
             each++) {
            status = sh_area_add_span(area, x, each->x0 > x ? each->x0 : x);
            x = each->x1 < span->x1 ? each->x1 : span->x1;
        }
        if (!status)
            status = sh_area_add_span(area, x, span->x1);
    }
    return status;
}

SpritehitStatus sh_area_without(ShArea *area, const ShArea *all, const ShArea *cutter) {
    SpritehitStatus status = SPRITEHIT_OK;
    size_t next = 0;
    for (size_t i = 0; !status && i < all->stripe_count; i++) {
        const ShStripe *stripe = &all->stripes[i];
        for (int32_t y = stripe->y0; !status && y < stripe->y1;) {
            while (next < cutter->stripe_count && cutter->stripes[next].y1 <= y)
                next++;
            ShStripe other =
                next < cutter->stripe_count ? cutter->stripes[next] : (ShStripe){.y0 = INT32_MAX};
            bool is_beside = other.y0 <= y;
            int32_t end = (int32_t)sh_min(stripe->y1, is_beside ? other.y1 : other.y0);
            const ShSpan *cutters = is_beside ? cutter->spans + other.first : all->spans;
            status = cut_stripe(area, all->spans + stripe->first, all->spans + stripe->end, cutters,
                                cutters + (is_beside ? other.end - other.first : 0));
            if (!status)
                status = sh_area_end_stripe(area, y, end);
            y = end;
        }
    }
    return status;
}

SpritehitRect sh_area_bounds(const ShArea *area) {
    SpritehitRect bounds = {0};
    for (size_t i = 0; i < area->stripe_count; i++) {
        const ShStripe *stripe = &area->stripes[i];
        ShSpan across = {area->spans[stripe->first].x0, area->spans[stripe->end - 1].x1};
        bounds = sh_rect_join(bounds, sh_span_rect(stripe, across));
    }
    return bounds;
}

size_t sh_area_stripe_from(const ShArea *area, int64_t y) {
    size_t low = 0;
    for (size_t high = area->stripe_count; low < high;) {
        size_t middle = (low + high) / 2;
        if (area->stripes[middle].y1 <= y)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

uint32_t sh_stripe_span_from(const ShArea *area, const ShStripe *stripe, int64_t x) {
    uint32_t low = stripe->first;
    for (uint32_t high = stripe->end; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (area->spans[middle].x1 <= x)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool sh_area_find(const ShArea *area, int64_t x, int64_t y, uint32_t *span) {
    size_t stripe = sh_area_stripe_from(area, y);
    if (stripe == area->stripe_count || area->stripes[stripe].y0 > y)
        return false;
    *span = sh_stripe_span_from(area, &area->stripes[stripe], x);
    return *span < area->stripes[stripe].end && area->spans[*span].x0 <= x;
}

static void visit_within(const ShArea *area, SpritehitRect rect, ShVisitShared *visit,
                         void *context) {
    for (size_t i = sh_area_stripe_from(area, rect.y);
         i < area->stripe_count && area->stripes[i].y0 < rect.y + rect.h; i++) {
        const ShStripe *stripe = &area->stripes[i];
        for (uint32_t k = sh_stripe_span_from(area, stripe, rect.x);
             k < stripe->end && area->spans[k].x0 < rect.x + rect.w; k++)
            visit(context, k, sh_rect_meet(rect, sh_span_rect(stripe, area->spans[k])));
    }
}

void sh_area_visit_shared(const ShArea *area, const ShArea *other, ShVisitShared *visit,
                          void *context) {
    for (size_t i = 0; i < other->stripe_count; i++)
        for (uint32_t k = other->stripes[i].first; k < other->stripes[i].end; k++)
            visit_within(area, sh_span_rect(&other->stripes[i], other->spans[k]), visit, context);
}

typedef struct Nearest {
    double squared_gap;
    SpritehitPixel pixel;
} Nearest;

static double squared_gap_between(int64_t start, int64_t size, int64_t other_start,
                                  int64_t other_size) {
    double gap =
        (double)sh_max(0, sh_max(other_start - start - size, start - other_start - other_size));
    return gap * gap;
}

/* False once the stripe is too far above or below for any further one to be nearer. */
static bool offer_stripe(Nearest *nearest, const ShArea *area, const ShStripe *stripe,
                         SpritehitRect to) {
    double down = squared_gap_between(stripe->y0, (int64_t)stripe->y1 - stripe->y0, to.y, to.h);
    if (down >= nearest->squared_gap)
        return false;
    uint32_t after = sh_stripe_span_from(area, stripe, to.x);
    for (uint32_t k = after > stripe->first ? after - 1 : after; k <= after && k < stripe->end;
         k++) {
        SpritehitRect own = sh_span_rect(stripe, area->spans[k]);
        double squared = down + squared_gap_between(own.x, own.w, to.x, to.w);
        if (squared < nearest->squared_gap)
            *nearest = (Nearest){squared,
                                 {sh_max(own.x, sh_min(to.x, own.x + own.w - 1)),
                                  sh_max(own.y, sh_min(to.y, own.y + own.h - 1))}};
    }
    return true;
}

double sh_area_gap(const ShArea *area, const ShArea *other, SpritehitPixel *pixel) {
    Nearest nearest = {INFINITY, {0, 0}};
    for (size_t i = 0; i < other->stripe_count && nearest.squared_gap > 0; i++) {
        for (uint32_t k = other->stripes[i].first; k < other->stripes[i].end; k++) {
            SpritehitRect to = sh_span_rect(&other->stripes[i], other->spans[k]);
            size_t level = sh_area_stripe_from(area, to.y);
            for (size_t below = level; below < area->stripe_count &&
                                       offer_stripe(&nearest, area, &area->stripes[below], to);)
                below++;
            for (size_t above = level;
                 above && offer_stripe(&nearest, area, &area->stripes[above - 1], to);)
                above--;
        }
    }
    *pixel = nearest.pixel;
    return sqrt(nearest.squared_gap);
}

static void count_shared(void *count, uint32_t span, SpritehitRect shared) {
    (void)span;
    *(int64_t *)count += sh_rect_area(shared);
}

int64_t sh_areas_share(const ShArea *a, const ShArea *b) {
    int64_t count = 0;
    sh_area_visit_shared(a, b, count_shared, &count);
    return count;
}

SpritehitStatus sh_area_within(ShArea *area, const ShArea *one, const ShArea *other) {
    ShArea only_in_one = {0};
    SpritehitStatus status = sh_area_without(&only_in_one, one, other);
    if (!status)
        status = sh_area_without(area, one, &only_in_one);
    sh_area_free(&only_in_one);
    return status;
}
