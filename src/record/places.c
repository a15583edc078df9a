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

static SpritehitRect body_of(Places places, SpritehitRect area) {
    SpritehitRect all = {0};
    for (size_t i = 0; i < places.count; i++)
        all = sh_rect_join(all, places.items[i]);
    return (SpritehitRect){0, 0, sh_max(1, area.w - all.w + 1), sh_max(1, area.h - all.h + 1)};
}

static SpritehitRect covered_from(SpritehitRect places, SpritehitRect body) {
    return (SpritehitRect){places.x, places.y, places.w + body.w - 1, places.h + body.h - 1};
}

void paint_places(Painter *painter, Places places, SpritehitRect area) {
    enum { ALPHA = 90 };
    ShStamps stamps = {0};
    ShArea covered = {0};
    SpritehitRect body = body_of(places, area);
    for (size_t i = 0; i < places.count; i++)
        sh_stamps_add(&stamps, covered_from(places.items[i], body), NULL);
    if (!places.count)
        sh_stamps_add(&stamps, area, NULL);
    if (!sh_stamps_unite(&stamps, area, &covered))
        painter->tint(painter, &covered, MARK_COLOUR, ALPHA, true);
    sh_area_free(&covered);
    painter->point_out(painter, area, MARK_COLOUR, false);
}

SpritehitRect heart_of_places(Places places, SpritehitRect area) {
    SpritehitRect body = body_of(places, area);
    SpritehitRect largest = places.count ? (SpritehitRect){0} : area;
    for (size_t i = 0; i < places.count; i++)
        if (sh_rect_area(covered_from(places.items[i], body)) > sh_rect_area(largest))
            largest = covered_from(places.items[i], body);
    return largest;
}
