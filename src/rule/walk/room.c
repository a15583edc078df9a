/* For standard checks: the body fits at each start, and where each door puts it down. */
#include "rule/kinds.h"
#include "rule/walk/findings.h"

void check_room(RuleCheck *check) {
    Walk *walk = walking_begin(check, false);
    if (walk)
        report_bad_starts(check, walk);
}

static SpritehitStatus find_exits(Walk *walk, Stage *stage) {
    ShArea contacts = {0};
    ShArea touches = {0};
    SpritehitStatus status =
        walk_contacts(walk, stage, stage_select_role(stage, ROLE_EXITS), &contacts);
    if (!status)
        status = walk_touches_of(&contacts, &touches);
    walk->has_an_exit = regions_holding(stage, &walk->regions, &touches);
    sh_area_free(&contacts);
    sh_area_free(&touches);
    return status;
}

/* A closet may well hold the door by which one came, and still be no place to go on from. */
static bool can_be_left(Stage *stage, const Walk *walk, uint32_t region) {
    SpritehitRect places = walk->regions.items[region].box;
    bool has_room_to_move = (double)sh_max(places.w, places.h) > scene_cell_size(stage->scene);
    return has_room_to_move &&
           (walk->has_an_exit[region] || !stage_select_role(stage, ROLE_EXITS)->count);
}

static void check_arrival(Body *arrival) {
    RuleCheck *check = arrival->search.check;
    Walk *walk = check->state;
    ShArea places = {0};
    SpritehitStatus status = walk_places_on_start(walk, arrival, &places);
    if (!status && !walk->has_an_exit)
        status = find_exits(walk, check->stage);
    const bool *is_arrived_in = regions_holding(check->stage, &walk->regions, &places);
    sh_area_free(&places);
    if (status) {
        walk_fail(check, status);
        return;
    }
    FaultRecord fault = {{.kind = &FAULT_RECORD},
                         .words = "is in a wall, or too narrow for the player",
                         .why = "no room"};
    for (uint32_t i = 0; i < walk->regions.count; i++) {
        if (!is_arrived_in[i])
            continue;
        if (can_be_left(check->stage, walk, i))
            return;
        fault.words = "is walled in, so the player cannot go on from there";
        fault.why = "no way on";
    }
    rule_check_add_fault(check, fault, body_subject(arrival), (Subject){0});
}

void check_arrives(RuleCheck *check) {
    check->state = check->b->count ? walking_begin(check, false) : NULL;
    if (check->state)
        each_thing(check, check->question, check_arrival);
    check->state = NULL;
}
