/* `enclosed`: the body cannot get to a place where it shares no pixel with `a`. */
#include "rule/kinds.h"
#include "rule/walk/findings.h"
#include "rule/walk/leaps.h"

/* Unlike a walk's, these places may lie outside the bounds. Pictures need them until the stage
 * ends. */
typedef struct Enclosure {
    StageGuest guest;
    ShArea on_a;
    ShArea ends; /* the places at which a wall, or in a game a door or a goal, ends the walk */
    SpritehitRegions regions; /* of those that no wall blocks */
    ShArea reached;
    SpritehitRegions leaks;
} Enclosure;

static void free_enclosure(StageGuest *guest) {
    Enclosure *enclosure = (Enclosure *)guest;
    sh_area_free(&enclosure->on_a);
    sh_area_free(&enclosure->ends);
    sh_area_free(&enclosure->reached);
    sh_regions_clear(&enclosure->regions);
    sh_regions_clear(&enclosure->leaks);
}

/* An arrival at a door reaches a pixel beyond it, and must not start the body on the door's far
 * side. */
static SpritehitStatus find_ends(Enclosure *enclosure, const RuleCheck *check, const Walk *walk) {
    ShStamps ends = {0};
    ShArea on_exits = {0};
    if (check->rule->standard)
        ends.status = walk_contacts(walk, check->stage, stage_select_role(check->stage, ROLE_EXITS),
                                    &on_exits);
    sh_stamps_add_sums(&ends, &on_exits, (SpritehitRect){-1, -1, 3, 3});
    sh_stamps_add_sums(&ends, &walk->blocked, (SpritehitRect){0, 0, 1, 1});
    sh_area_free(&on_exits);
    return sh_stamps_unite(&ends, walk->range, &enclosure->ends);
}

/* In a game the body may start on a door, which ends this walk. It then goes on in the largest room
 * beside that. */
static const bool *find_starts(const RuleCheck *check, Walk *walk,
                               const SpritehitRegions *regions) {
    bool *starts = regions_with_a_start(check, walk, regions);
    if (check->rule->standard && regions->count && !memchr(starts, true, regions->count) &&
        !walk_find_reached(walk)) {
        uint32_t largest = largest_region(regions, &walk->reached);
        starts[largest] |= regions_holding(check->stage, regions, &walk->reached)[largest];
    }
    return starts;
}

static SpritehitStatus find_reached(Enclosure *enclosure, const RuleCheck *check, Walk *walk) {
    SpritehitRegions *regions = &enclosure->regions;
    SpritehitStatus status = walk_contacts(walk, check->stage, check->a, &enclosure->on_a);
    if (!status)
        status = find_ends(enclosure, check, walk);
    if (!status)
        status = sh_area_without(&regions->area, &enclosure->on_a, &enclosure->ends);
    if (!status)
        status = sh_regions_find(regions, false);
    if (!status)
        status = sh_regions_area(regions, find_starts(check, walk, regions), &enclosure->reached);
    sh_regions_clear(regions);
    return status;
}

/* A game that is seen from the side is open to the sky and to bottomless pits, so only its sides
 * can leak. */
static SpritehitStatus keep_those_within_a_jump(ShArea *leaks, const RuleCheck *check,
                                                const Walk *walk) {
    Leaps *leaps;
    ShArea reached = {0};
    ShArea kept = {0};
    ShArea beside = {0};

    SpritehitRect box = walk->range;
    SpritehitStatus status = leaps_take(&leaps, walk, check, box);
    if (check->rule->standard) {
        ShExtent level = check->a->extent;
        box.y = (int64_t)level.y0 - walk->body_box.y;
        box.h = sh_max(1, (int64_t)(level.y1 - level.y0) - walk->body_box.h + 1);
    }
    if (!status)
        status = sh_tour_area(&leaps->tour, &reached);
    if (!status)
        status = sh_area_of_rect(&beside, box);
    if (!status)
        status = sh_area_within(&kept, leaks, &reached);
    sh_area_free(leaks);
    *leaks = (ShArea){0};
    if (!status)
        status = sh_area_within(leaks, &kept, &beside);
    sh_area_free(&reached);
    sh_area_free(&kept);
    sh_area_free(&beside);
    return status;
}

/* A leak is a free place off `a` at which the body starts, or to which it can take one
 * more step. */
static SpritehitStatus find_leaks(Enclosure *enclosure, const RuleCheck *check, const Walk *walk) {
    ShStamps steps = {0};
    ShArea near = {0};
    ShArea off_a = {0};
    sh_stamps_add_with_sides(&steps, &enclosure->reached);
    /* In a game, a start that lies off the level is a finding of the check `outside`. */
    if (!check->rule->standard)
        sh_stamps_add_sums(&steps, &walk->on_starts, (SpritehitRect){0, 0, 1, 1});
    SpritehitStatus status = sh_stamps_unite(&steps, walk->range, &near);
    if (!status)
        status = sh_area_without(&off_a, &near, &enclosure->on_a);
    if (!status)
        status = sh_area_without(&enclosure->leaks.area, &off_a, &enclosure->ends);
    if (!status && walk->leaps && enclosure->leaks.area.span_count)
        status = keep_those_within_a_jump(&enclosure->leaks.area, check, walk);
    if (!status)
        status = sh_regions_find(&enclosure->leaks, true);
    sh_area_free(&near);
    sh_area_free(&off_a);
    return status;
}

void check_enclosed(RuleCheck *check) {
    if (check->rule->standard && !walls_are_whole(check->stage))
        return;
    Walk *walk = walking_begin(check, true);
    if (!walk)
        return;
    Stage *stage = check->stage;
    Enclosure *enclosure = ARENA_NEW(&stage->arena, Enclosure, 1);
    stage_add_guest(stage, &enclosure->guest, free_enclosure);
    SpritehitStatus status = find_reached(enclosure, check, walk);
    if (status || (status = find_leaks(enclosure, check, walk))) {
        walk_fail(check, status);
        return;
    }
    const Sketch *sketch = walk_sketch(stage, walk, walk->leaps ? NULL : &enclosure->reached);
    const Places *places = places_of_regions(stage, walk, &enclosure->leaks);
    for (uint32_t i = 0; i < enclosure->leaks.count && rule_check_goes_on(check); i++)
        report_places(check, walk, enclosure->leaks.items[i].box,
                      (FaultRecord){.record.kind = &LEAK_RECORD,
                                    .words = "is where the body can get out",
                                    .record.places = places[i],
                                    .record.backdrop.sketch = sketch});
}
