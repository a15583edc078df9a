/* Where the body begins its walk. */
#include "rule/walk/places.h"

SpritehitRect place_on_anchor(const Body *start) {
    const Stage *stage = start->search.stage;
    SpritehitVector at = sh_plus(scene_thing(stage->scene, body_subject(start).thing)->anchor,
                                 stage_offset(stage, start->parts.items[0]));
    return (SpritehitRect){(int64_t)ceil(at.x - 0.5), (int64_t)ceil(at.y - 0.5), 1, 1};
}

/* A player whose origin is at its feet cannot overlap a start that lies exactly on the floor. */
SpritehitStatus walk_places_on_start(const Walk *walk, const Body *start, ShArea *places) {
    SpritehitStatus status = walk_contacts_of(walk, start->search.stage, &start->parts, places);
    SpritehitRect anchor = place_on_anchor(start);
    if (status || sh_areas_share(&walk->regions.area, places) ||
        !sh_area_find(&walk->regions.area, anchor.x, anchor.y, &(uint32_t){0}))
        return status;
    sh_area_free(places);
    *places = (ShArea){0};
    return sh_area_of_rect(places, anchor);
}

SpritehitStatus walk_find_starts(Walk *walk, const RuleCheck *check) {
    ShStamps starts = {0};
    SpritehitStatus status = SPRITEHIT_OK;
    SpriteId id;
    for (SelectionCursor cursor = {0};
         !status && selection_next(check->from, check->stage->scene, &cursor, &id);) {
        Body start = body_on_side(check, check->from, id, &(RuleCheck){0});
        ShArea places = {0};
        if (body_starts_here(&start) && !(status = walk_places_on_start(walk, &start, &places)) &&
            !sh_areas_share(&walk->regions.area, &places))
            LIST_ADD(&walk->cramped, id);
        sh_stamps_add_sums(&starts, &places, (SpritehitRect){0, 0, 1, 1});
        if (sh_areas_share(&walk->regions.area, &places))
            LIST_ADD(&walk->starts, (Start){id, places});
        else
            sh_area_free(&places);
        body_free(&start);
    }
    SpritehitStatus of_uniting = sh_stamps_unite(&starts, walk->range, &walk->on_starts);
    return status ? status : of_uniting;
}

/* Some places that a region holds. A level may have many thousands of regions, and a thing meets
 * only a few. */
typedef struct Holding {
    uint32_t region;
    int64_t places;
} Holding;

typedef struct Holdings {
    const SpritehitRegions *regions;
    LIST(Holding) list;
} Holdings;

static void add_holding(void *context, uint32_t span, SpritehitRect shared) {
    Holdings *holdings = context;
    LIST_ADD(&holdings->list, (Holding){holdings->regions->of_span[span], sh_rect_area(shared)});
}

static int by_region(const void *first, const void *second) {
    return ORDER(((const Holding *)first)->region, ((const Holding *)second)->region);
}

static Holdings holdings_of(const SpritehitRegions *regions, const ShArea *places) {
    Holdings holdings = {.regions = regions};
    sh_area_visit_shared(&regions->area, places, add_holding, &holdings);
    LIST_SORT(&holdings.list, by_region);
    return holdings;
}

Indices regions_met(const SpritehitRegions *regions, const ShArea *places) {
    Holdings holdings = holdings_of(regions, places);
    Indices met = {0};
    for (size_t i = 0; i < holdings.list.count; i++)
        if (!i || holdings.list.items[i].region != holdings.list.items[i - 1].region)
            LIST_ADD(&met, holdings.list.items[i].region);
    free(holdings.list.items);
    return met;
}

bool *regions_holding(Stage *stage, const SpritehitRegions *regions, const ShArea *places) {
    Indices met = regions_met(regions, places);
    bool *marks = ARENA_NEW(&stage->arena, bool, regions->count);
    for (size_t i = 0; i < met.count; i++)
        marks[met.items[i]] = true;
    free(met.items);
    return marks;
}

uint32_t largest_region(const SpritehitRegions *regions, const ShArea *places) {
    assert(regions->count);
    Holdings holdings = holdings_of(regions, places);
    Holding largest = {0};
    Holding sum = {0};
    for (size_t i = 0; i < holdings.list.count; i++) {
        Holding each = holdings.list.items[i];
        sum = (Holding){each.region, each.places + (each.region == sum.region ? sum.places : 0)};
        largest = sum.places > largest.places ? sum : largest;
    }
    free(holdings.list.items);
    return largest.region;
}

/*
 * In a game, a level with no start that has room is entered by the openings in its edge. Its
 * largest room counts too, or a house that is drawn with a margin round it would be judged from
 * outside.
 */
static void start_anywhere(Stage *stage, const Walk *walk, bool *starts) {
    ShExtent level = stage_select_role(stage, ROLE_LEVEL)->extent;
    SpritehitRect box = level.x0 <= level.x1 ? area_round(level) : walk->range;
    SpritehitRect body = walk->body_box;
    ShArea within = {0};
    if (box.w >= body.w && box.h >= body.h)
        sh_area_of_rect(&within, (SpritehitRect){box.x - body.x, box.y - body.y, box.w - body.w + 1,
                                                 box.h - body.h + 1});
    starts[largest_region(&walk->regions, &within)] = true;
    sh_area_free(&within);
    const bool *has_tiles = regions_with_tiles(stage, walk, &walk->regions);
    for (uint32_t i = 0; i < walk->regions.count; i++)
        starts[i] |= has_tiles[i] && region_touches_the_edge(stage, walk, &walk->regions.items[i]);
}

bool *regions_with_a_start(const RuleCheck *check, const Walk *walk,
                           const SpritehitRegions *regions) {
    bool *starts = regions_holding(check->stage, regions, &walk->on_starts);
    if (!regions->count || memchr(starts, true, regions->count))
        return starts;
    if (check->rule->standard && regions == &walk->regions)
        start_anywhere(check->stage, walk, starts);
    else if (!check->from->count && !check->rule->standard)
        starts[largest_region(regions, &walk->in_bounds)] = true;
    return starts;
}
