#include "core/walk/regions.h"

#include "core/walk/contacts.h"
#include "core/walk/cover.h"

#include <stdlib.h>

/* The earlier span becomes the root, so that each region's root is its first span. */
static void join_stripes(const ShArea *area, const ShStripe *above, const ShStripe *below,
                         int32_t slack, uint32_t *parents) {
    for (uint32_t i = above->first, k = below->first; i < above->end && k < below->end;) {
        ShSpan a = area->spans[i];
        ShSpan b = area->spans[k];
        if (a.x0 < b.x1 + slack && b.x0 < a.x1 + slack) {
            uint32_t first = sh_root_of(parents, i);
            uint32_t second = sh_root_of(parents, k);
            parents[sh_max(first, second)] = (uint32_t)sh_min(first, second);
        }
        if (a.x1 < b.x1)
            i++;
        else
            k++;
    }
}

static void measure(const SpritehitRegions *regions) {
    const ShArea *area = &regions->area;
    for (size_t i = 0; i < area->stripe_count; i++) {
        for (uint32_t k = area->stripes[i].first; k < area->stripes[i].end; k++) {
            ShRegion *region = &regions->items[regions->of_span[k]];
            SpritehitRect rect = sh_span_rect(&area->stripes[i], area->spans[k]);
            region->box = sh_rect_join(region->box, rect);
            region->size += (uint64_t)sh_rect_area(rect);
        }
    }
}

SpritehitStatus sh_regions_find(SpritehitRegions *regions, bool by_corners) {
    const ShArea *area = &regions->area;
    uint32_t *parents = regions->of_span = calloc(area->span_count + 1, sizeof *parents);
    if (!parents)
        return SPRITEHIT_NO_MEMORY;
    for (uint32_t i = 0; i < area->span_count; i++)
        parents[i] = i;
    for (size_t i = 1; i < area->stripe_count; i++)
        if (area->stripes[i - 1].y1 == area->stripes[i].y0)
            join_stripes(area, &area->stripes[i - 1], &area->stripes[i], by_corners, parents);
    /* A parent comes before its child, so it holds its region's number by the time it is needed. */
    for (uint32_t i = 0; i < area->span_count; i++)
        parents[i] = parents[i] == i ? regions->count++ : parents[parents[i]];
    if (!(regions->items = calloc((size_t)regions->count + 1, sizeof *regions->items)))
        return SPRITEHIT_NO_MEMORY;
    measure(regions);
    return SPRITEHIT_OK;
}

void sh_regions_clear(SpritehitRegions *regions) {
    sh_area_free(&regions->area);
    free(regions->of_span);
    free(regions->items);
    *regions = (SpritehitRegions){0};
}

SpritehitStatus sh_regions_area(const SpritehitRegions *regions, const bool *chosen, ShArea *area) {
    SpritehitStatus status = SPRITEHIT_OK;
    for (size_t i = 0; !status && i < regions->area.stripe_count; i++) {
        const ShStripe *stripe = &regions->area.stripes[i];
        for (uint32_t k = stripe->first; !status && k < stripe->end; k++)
            if (chosen[regions->of_span[k]])
                status =
                    sh_area_add_span(area, regions->area.spans[k].x0, regions->area.spans[k].x1);
        if (!status)
            status = sh_area_end_stripe(area, stripe->y0, stripe->y1);
    }
    return status;
}

static SpritehitStatus find_free_places(ShArea *places, const ShArea *body,
                                        const SpritehitSprite *walls,
                                        const SpritehitSprite *bounds) {
    ShArea inside = {0};
    ShArea blocked = {0};
    SpritehitStatus status = sh_places_inside(&inside, body, bounds);
    ShContacts contacts = {body, sh_area_bounds(&inside), .stamps.status = status};
    SpritehitSprite wall;
    for (size_t i = 0; inside.span_count && sh_part_of(walls, i, &wall); i++)
        sh_contacts_add(&contacts, &wall);
    status = sh_contacts_finish(&contacts, &blocked);
    if (!status)
        status = sh_area_without(places, &inside, &blocked);
    sh_area_free(&inside);
    sh_area_free(&blocked);
    return status;
}

SpritehitStatus spritehit_regions_new(const SpritehitSprite *body, const SpritehitSprite *walls,
                                      const SpritehitSprite *bounds, SpritehitRegions **regions) {
    ShArea pixels = {0};
    *regions = calloc(1, sizeof **regions);
    SpritehitStatus status = *regions
                                 ? sh_area_of_sprite(&pixels, body, spritehit_bounds(body), false)
                                 : SPRITEHIT_NO_MEMORY;
    if (!status && !pixels.span_count)
        status = SPRITEHIT_INVALID;
    if (!status)
        status = find_free_places(&(*regions)->area, &pixels, walls, bounds);
    if (!status)
        status = sh_regions_find(*regions, false);
    sh_area_free(&pixels);
    if (status) {
        spritehit_regions_free(*regions);
        *regions = NULL;
    }
    return status;
}

void spritehit_regions_free(SpritehitRegions *regions) {
    if (regions)
        sh_regions_clear(regions);
    free(regions);
}

uint32_t spritehit_regions_count(const SpritehitRegions *regions) {
    return regions->count;
}

uint32_t spritehit_region_at(const SpritehitRegions *regions, int64_t x, int64_t y) {
    uint32_t span;
    return sh_area_find(&regions->area, x, y, &span) ? regions->of_span[span] + 1 : 0;
}

SpritehitRect spritehit_region_bounds(const SpritehitRegions *regions, uint32_t region) {
    return region && region <= regions->count ? regions->items[region - 1].box : (SpritehitRect){0};
}
