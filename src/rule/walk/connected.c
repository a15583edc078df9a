/* `connected`: the body can get to every place at which it shares a pixel with `a`. */
#include "rule/kinds.h"
#include "rule/walk/findings.h"
#include "rule/walk/leaps.h"

/* The regions that may be cut off. */
typedef struct Pockets {
    const SpritehitRegions *regions;
    bool *is_one;
} Pockets;

static bool floor_is_tiled(Stage *stage, const Walk *walk) {
    const bool *has_tiles = regions_with_tiles(stage, walk, &walk->regions);
    for (uint32_t i = 0; i < walk->regions.count; i++)
        if (walk->is_reached[i] && has_tiles[i])
            return true;
    return false;
}

/* In a game, the space round a level is no floor, and nor is a bare gap where the floor
 * is tiled. */
static void keep_only_floor(Stage *stage, const Walk *walk, Pockets pockets) {
    if (!memchr(pockets.is_one, true, pockets.regions->count))
        return;
    const bool *has_tiles = regions_with_tiles(stage, walk, pockets.regions);
    bool needs_tiles = floor_is_tiled(stage, walk);
    for (uint32_t i = 0; i < pockets.regions->count; i++)
        pockets.is_one[i] &=
            has_tiles[i] ||
            (!needs_tiles && !region_touches_the_edge(stage, walk, &pockets.regions->items[i]));
}

/* With a jump, a pocket is what is left of the free places, if it has somewhere to stand. */
static SpritehitStatus find_rest(Walk *walk, SpritehitRegions *rest, ShArea *on_a) {
    ShArea standing = {0};
    SpritehitStatus status = walk_find_reached(walk);
    if (!status)
        status = sh_area_without(&rest->area, &walk->regions.area, &walk->reached);
    if (!status)
        status = sh_regions_find(rest, false);
    if (!status)
        status = sh_area_within(&standing, &walk->leaps->standing, on_a);
    sh_area_free(on_a);
    *on_a = standing;
    return status;
}

/* A ledge that is too high is one mistake with the things on it, so its jump is sought if any was
 * sought for those. */
static void weigh_by_the_jump(const RuleCheck *check, Walk *walk, FaultRecord *pocket) {
    ShArea all = {0};
    ShArea standing = {0};
    if (places_as_an_area(pocket->record.places,
                          (SpritehitPixel){-walk->body_box.x, -walk->body_box.y}, &all) &&
        !sh_area_within(&standing, &all, &walk->leaps->standing)) {
        bool may_share_it = check->rule->standard && check->findings->merging.by_text.count &&
                            !rule_check_only_counts(check);
        int32_t needs =
            may_share_it ? leaps_least_height(walk->leaps, &standing, 0, SH_HIGHEST_JUMP) : 0;
        pocket->mistake = needs ? mistake_of_height(check->stage, needs) : pocket->mistake;
        doubt_the_jump(check, walk->leaps, &standing, pocket);
    }
    sh_area_free(&all);
    sh_area_free(&standing);
}

static void report_pockets(RuleCheck *check, Walk *walk, Pockets pockets) {
    const Places *places = NULL;
    for (uint32_t i = 0; i < pockets.regions->count && rule_check_goes_on(check); i++) {
        if (!pockets.is_one[i])
            continue;
        places = places ? places : places_of_regions(check->stage, walk, pockets.regions);
        FaultRecord pocket = {.record.kind = &POCKET_RECORD,
                              .words = "has room for the body, but no way leads there",
                              .record.places = places[i],
                              .record.backdrop.sketch = walk_sketch(check->stage, walk, NULL)};
        if (check->rule->standard)
            pocket.mistake = mistake_of_cutting_off(check->stage, &pockets.regions->items[i]);
        if (walk->leaps)
            weigh_by_the_jump(check, walk, &pocket);
        report_places(check, walk, pockets.regions->items[i].box, pocket);
    }
}

void check_connected(RuleCheck *check) {
    Walk *walk = walking_begin(check, false);
    if (!walk)
        return;
    ShArea on_a = {0};
    SpritehitRegions rest = {0};
    SpritehitStatus status = walk_contacts(walk, check->stage, check->a, &on_a);
    if (!status && walk->leaps)
        status = find_rest(walk, &rest, &on_a);
    if (status) {
        walk_fail(check, status);
    } else {
        const SpritehitRegions *regions = walk->leaps ? &rest : &walk->regions;
        Pockets pockets = {regions, regions_holding(check->stage, regions, &on_a)};
        for (uint32_t i = 0; !walk->leaps && i < regions->count; i++)
            pockets.is_one[i] &= !walk->is_reached[i];
        if (check->rule->standard)
            keep_only_floor(check->stage, walk, pockets);
        report_pockets(check, walk, pockets);
    }
    sh_regions_clear(&rest);
    sh_area_free(&on_a);
}
