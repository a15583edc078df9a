/* A way through an area, for pictures. It passes the fewest spans, so it is short but not the
 * shortest. */
#include "core/walk/regions.h"

#include <stdlib.h>

typedef struct Step {
    uint32_t span, band;
    uint32_t before; /* the step that led here */
} Step;

typedef struct Flood {
    const ShArea *area;
    Step *steps;
    uint32_t count;
    bool *is_reached; /* for each span */
} Flood;

static void step_to_band(Flood *flood, uint32_t from, uint32_t band) {
    const ShArea *area = flood->area;
    ShSpan own = area->spans[flood->steps[from].span];
    for (uint32_t k = sh_band_span_from(area, &area->bands[band], own.x0);
         k < area->bands[band].end && area->spans[k].x0 < own.x1; k++) {
        if (!flood->is_reached[k])
            flood->steps[flood->count++] = (Step){k, band, from};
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
        const ShBand *band = &area->bands[before.band];
        to.x = sh_max(left, sh_min(to.x, right - 1));
        visit(context, to);
        to.y = ((int64_t)band->y0 + band->y1 - 1) / 2;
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
        flood.steps[flood.count++] = (Step){start, (uint32_t)sh_area_band_from(area, from.y), 0};
        flood.is_reached[start] = true;
    }
    uint32_t at = 0;
    for (; at < flood.count && flood.steps[at].span != goal; at++) {
        uint32_t band = flood.steps[at].band;
        if (band && area->bands[band - 1].y1 == area->bands[band].y0)
            step_to_band(&flood, at, band - 1);
        if (band + 1 < area->band_count && area->bands[band].y1 == area->bands[band + 1].y0)
            step_to_band(&flood, at, band + 1);
    }
    if (at < flood.count) {
        retrace(&flood, at, to, visit, context);
        visit(context, from);
    }
    free(flood.steps);
    free(flood.is_reached);
    return at < flood.count;
}
