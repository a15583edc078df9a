/* For the check `outside`: each thing of `a` lies within the level, and each zone at least touches
 * it. */
#include "rule/body.h"
#include "rule/kinds.h"
#include "run/pair.h"
#include "stage/roles.h"

static Counterpart the_level(const RuleCheck *check) {
    return (Counterpart){.first.sprite = loose_id(check->b->loose.items[0])};
}

static bool touches_the_level(Body *thing) {
    const Question touching = {.query = {.method = SPRITEHIT_BY_EXACT, .touching = true}};
    for (size_t i = 0; i < thing->parts.count; i++)
        if (body_take_part(thing, thing->parts.items[i], (SpritehitPixel){0}) &&
            search_collides(&thing->search, the_level(thing->search.check), &touching))
            return true;
    return false;
}

static bool part_is_inside(Search *search) {
    const RuleCheck *check = search->check;
    SpritehitEncounter encounter;
    if (!search_ask(search, the_level(check), check->question, true, &encounter) ||
        encounter.result.inside)
        return true;
    SpritehitMover level;
    stage_place(search->stage, the_level(check).first, &level);
    return pair_sticks_out_tolerably(&(PairQuery){&search->mover, &level, check->question, -1});
}

static bool is_inside(Body *thing) {
    for (size_t i = 0; i < thing->parts.count; i++)
        if (body_take_part(thing, thing->parts.items[i], (SpritehitPixel){0}) &&
            !part_is_inside(&thing->search))
            return false;
    return true;
}

static void check_thing(Body *thing) {
    const RuleCheck *check = thing->search.check;
    Subject subject = body_subject(thing);
    ShExtent own = body_extent(thing);
    bool is_a_zone = thing_is_a_zone(check->stage, subject.thing, &thing->parts, own);
    if (is_a_zone ? touches_the_level(thing) : is_inside(thing))
        return;
    ShExtent level = check->b->extent;
    const struct {
        const char *name;
        double beyond;
    } sides[] = {{"left", level.x0 - own.x0},
                 {"right", own.x1 - level.x1},
                 {"top", level.y0 - own.y0},
                 {"bottom", own.y1 - level.y1}};
    size_t worst = 0;
    for (size_t i = 1; i < COUNT_OF(sides); i++)
        worst = sides[i].beyond > sides[worst].beyond ? i : worst;
    double beyond = sh_most(0, sides[worst].beyond);
    FaultRecord fault = {{.kind = &FAULT_RECORD},
                         .words = "lies outside the level",
                         .mistake = mistake_of_placing(check, subject.thing),
                         .measures[MEASURE_DEPTH] = beyond};
    if (touches_the_level(thing))
        fault.words = beyond > 0 ? arena_format(&check->stage->arena,
                                                "sticks out of the level by %g px, at the %s",
                                                plain_distance(beyond), sides[worst].name)
                                 : "sticks out of the level";
    rule_check_add_fault(check, fault, subject, (Subject){0});
}

void check_within(RuleCheck *check) {
    check->compared = check->b->loose.count;
    if (check->compared)
        each_thing(check, check->question, check_thing);
}
