#include "rule/walk/findings.h"

#include "rule/body.h"
#include "rule/walk/leaps.h"

void report_start(const RuleCheck *check, SpriteId id, FaultRecord miss) {
    if (check->rule->standard && !selection_has(check->a, check->stage->scene, id))
        return;
    Body start = body_on_side(check, check->from, id, &(RuleCheck){0});
    Subject subject = body_subject(&start);
    miss.record.kind = &MISS_RECORD;
    miss.mistake = mistake_of_placing(check, subject.thing);
    rule_check_add_fault(check, miss, subject, (Subject){0});
    body_free(&start);
}

void report_bad_starts(const RuleCheck *check, Walk *walk) {
    const char *who = check->rule->standard ? "player" : "body";
    Arena *arena = &check->stage->arena;
    for (size_t i = 0; i < walk->cramped.count; i++)
        report_start(
            check, walk->cramped.items[i],
            (FaultRecord){.words = arena_format(arena, "leaves the %s no room to start", who),
                          .why = "no room"});
    for (size_t i = 0; walk->leaps && i < walk->starts.count; i++)
        if (!leaps_land_from(walk->leaps, i))
            report_start(
                check, walk->starts.items[i].sprite,
                (FaultRecord){
                    .words = arena_format(arena, "has no ground on which the %s could land", who),
                    .why = "no ground",
                    .record.backdrop.sketch = walk_sketch(check->stage, walk, NULL)});
}

Walk *walking_begin(RuleCheck *check, bool beyond_bounds) {
    uint64_t start = system_nanoseconds();
    Walk *walk = walk_for(check, beyond_bounds);
    check->stage->run->totals.check_ns += system_nanoseconds() - start;
    /* Where the body fits nowhere and has no start to miss, nothing has been asked. */
    check->compared = !walk || walk->regions.count || check->from->count;

    /* The starts of the level that a door leads to are no fault of the door. */
    if (walk && !check->home && !check->rule->standard)
        report_bad_starts(check, walk);
    /* That the body only falls to its death is one mistake, and not one for each thing. */
    bool only_falls =
        walk && walk->leaps && walk->starts.count && !leaps_land_anywhere(walk->leaps);
    return only_falls && check->rule->kind != RULE_ROOM && !check->home ? NULL : walk;
}

const Places *places_of_regions(Stage *stage, const Walk *walk, const SpritehitRegions *regions) {
    const ShArea *area = &regions->area;
    Places *places = ARENA_NEW(&stage->arena, Places, regions->count);
    SpritehitRect **next = ARENA_NEW(&stage->arena, SpritehitRect *, regions->count);
    for (size_t span = 0; span < area->span_count; span++)
        places[regions->of_span[span]].count++;
    for (uint32_t i = 0; i < regions->count; i++)
        places[i].items = next[i] = ARENA_NEW(&stage->arena, SpritehitRect, places[i].count);
    SpritehitRect corner = {walk->body_box.x, walk->body_box.y, 1, 1};
    for (const ShStripe *stripe = area->stripes; stripe < area->stripes + area->stripe_count;
         stripe++)
        for (uint32_t span = stripe->first; span < stripe->end; span++)
            *next[regions->of_span[span]]++ =
                sh_swept_rect(sh_span_rect(stripe, area->spans[span]), corner);
    return places;
}

void report_places(const RuleCheck *check, const Walk *walk, SpritehitRect box, FaultRecord fault) {
    fault.record.area = sh_swept_rect(box, walk->body_box);
    rule_check_add_fault(check, fault, (Subject){0}, (Subject){0});
}
