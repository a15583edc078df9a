/* `connected`: the body can get to every place at which it shares a pixel with `a`. */
#include "rule/kinds.h"
#include "rule/walk/findings.h"

/* In a game, the space round a level is no floor, and nor is a bare gap where the floor is tiled.
 */
static void keep_only_floor(Stage *stage, const Walk *walk, bool *is_wanted) {
    bool is_any_cut_off = false;
    for (uint32_t i = 0; i < walk->regions.count; i++)
        is_any_cut_off |= is_wanted[i] && !walk->is_reached[i];
    if (!is_any_cut_off)
        return;
    const bool *has_tiles = regions_with_tiles(stage, walk);
    bool floor_is_tiled = false;
    for (uint32_t i = 0; i < walk->regions.count; i++)
        floor_is_tiled |= walk->is_reached[i] && has_tiles[i];
    for (uint32_t i = 0; i < walk->regions.count; i++)
        is_wanted[i] &=
            has_tiles[i] || (!floor_is_tiled && !region_touches_the_edge(stage, walk, i));
}

void check_connected(RuleCheck *check) {
    Walk *walk = walking_begin(check, false);
    if (!walk)
        return;
    ShArea on_a = {0};
    SpritehitStatus status = walk_contacts(walk, check->stage, check->a, &on_a);
    bool *is_wanted = regions_holding(check->stage, &walk->regions, &on_a);
    sh_area_free(&on_a);
    if (status) {
        walk_fail(check, status);
        return;
    }
    if (check->rule->standard)
        keep_only_floor(check->stage, walk, is_wanted);
    const Places *places = NULL;
    for (uint32_t i = 0; i < walk->regions.count && rule_check_goes_on(check); i++) {
        if (!is_wanted[i] || walk->is_reached[i])
            continue;
        places = places ? places : places_of_regions(check->stage, walk, &walk->regions);
        FaultRecord pocket = {{.kind = &POCKET_RECORD},
                              .places = places[i],
                              .words = "has room for the body, but no way leads there",
                              .sketch = walk_sketch(check->stage, walk, NULL)};
        if (check->rule->standard)
            pocket.mistake = mistake_of_cutting_off(check->stage, walk, i);
        report_places(check, walk, walk->regions.items[i].box, pocket);
    }
}
