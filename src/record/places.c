#include "record/places.h"

#include "core/walk/stamps.h"

static int64_t round_down(int64_t value, int64_t grain) {
    return value - (value % grain + grain) % grain;
}

static bool unite(Places places, SpritehitPixel move, int64_t grain, ShArea *area) {
    ShStamps stamps = {0};
    SpritehitRect all = {0};
    for (const SpritehitRect *each = places.items; each < places.items + places.count; each++) {
        int64_t x = round_down(each->x + move.x, grain);
        int64_t y = round_down(each->y + move.y, grain);
        SpritehitRect rect = {x, y, round_down(each->x + move.x + each->w + grain - 1, grain) - x,
                              round_down(each->y + move.y + each->h + grain - 1, grain) - y};
        sh_stamps_add(&stamps, rect, NULL);
        all = sh_rect_join(all, rect);
    }
    return !sh_stamps_unite(&stamps, all, area);
}

bool places_as_an_area(Places places, SpritehitPixel move, ShArea *area) {
    return unite(places, move, 1, area);
}

Places places_united(Places places, SpritehitPixel move, int64_t grain, Arena *arena) {
    ShArea area = {0};
    size_t count = places.count && unite(places, move, grain, &area) ? area.span_count : 0;
    SpritehitRect *rects = ARENA_NEW(arena, SpritehitRect, count);
    for (size_t i = 0; count && i < area.stripe_count; i++)
        for (uint32_t span = area.stripes[i].first; span < area.stripes[i].end; span++)
            rects[span] = sh_span_rect(&area.stripes[i], area.spans[span]);
    sh_area_free(&area);
    return (Places){rects, count};
}
