/* `enclosed`: the body cannot get to a place where it shares no pixel with `a`. */
#include "rule/kinds.h"
#include "rule/walk/findings.h"

/* Unlike a walk's, these places may lie outside the bounds. Pictures need them until the stage
 * ends. */
typedef struct Enclosure {
    StageGuest guest;
    ShArea on_a;
    SpritehitRegions regions; /* of those that no wall blocks */
    ShArea reached;
    SpritehitRegions leaks;
} Enclosure;

static void free_enclosure(StageGuest *guest) {
    Enclosure *enclosure = (Enclosure *)guest;
    sh_area_free(&enclosure->on_a);
    sh_area_free(&enclosure->reached);
    sh_regions_clear(&enclosure->regions);
    sh_regions_clear(&enclosure->leaks);
}

static SpritehitStatus find_reached(Enclosure *enclosure, const RuleCheck *check,
                                    const Walk *walk) {
    SpritehitRegions *regions = &enclosure->regions;
    SpritehitStatus status = walk_contacts(walk, check->stage, check->a, &enclosure->on_a);
    if (!status)
        status = sh_area_without(&regions->area, &enclosure->on_a, &walk->blocked);
    if (!status)
        status = sh_regions_find(regions, false);
    if (!status)
        status = sh_regions_area(regions, regions_with_a_start(check, walk, regions),
                                 &enclosure->reached);
    sh_regions_clear(regions);
    return status;
}

/* A leak is a free place off `a` at which the body starts, or to which it can take one more step.
 */
static SpritehitStatus find_leaks(Enclosure *enclosure, const Walk *walk) {
    ShStamps steps = {0};
    ShArea near = {0};
    ShArea off_a = {0};
    sh_stamps_add_with_sides(&steps, &enclosure->reached);
    sh_stamps_add_sums(&steps, &walk->on_starts, (SpritehitRect){0, 0, 1, 1});
    SpritehitStatus status = sh_stamps_unite(&steps, walk->range, &near);
    if (!status)
        status = sh_area_without(&off_a, &near, &enclosure->on_a);
    if (!status)
        status = sh_area_without(&enclosure->leaks.area, &off_a, &walk->blocked);
    if (!status)
        status = sh_regions_find(&enclosure->leaks, true);
    sh_area_free(&near);
    sh_area_free(&off_a);
    return status;
}

void check_enclosed(RuleCheck *check) {
    Walk *walk = walking_begin(check, true);
    if (!walk)
        return;
    Stage *stage = check->stage;
    Enclosure *enclosure = ARENA_NEW(&stage->arena, Enclosure, 1);
    stage_add_guest(stage, &enclosure->guest, free_enclosure);
    SpritehitStatus status = find_reached(enclosure, check, walk);
    if (status || (status = find_leaks(enclosure, walk))) {
        walk_fail(check, status);
        return;
    }
    const Sketch *sketch = walk_sketch(stage, walk, &enclosure->reached);
    for (uint32_t i = 0; i < enclosure->leaks.count && rule_check_goes_on(check); i++)
        report_places(check, &LEAK_RECORD, walk, enclosure->leaks.items[i].box,
                      "is where the body can get out", sketch);
}
