/* For standard checks: the body fits at each start, and where each door puts it down. */
#include "rule/kinds.h"
#include "rule/walk/findings.h"

static SpritehitStatus find_exits(Walk *walk, Stage *stage) {
    ShArea contacts = {0};
    ShArea touches = {0};
    SpritehitStatus status =
        walk_contacts(walk, stage, stage_select_role(stage, ROLE_EXITS), &contacts);
    if (!status)
        status = walk_touches_of(&contacts, &touches);
    if (!status)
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

/* A fault with no words if the body can go on from one of these places. */
static FaultRecord judge_landing(const RuleCheck *check, Walk *walk, const ShArea *places) {
    SpritehitStatus status = walk->has_an_exit ? SPRITEHIT_OK : find_exits(walk, check->stage);
    if (status)
        walk_fail(check, status);
    Indices met = regions_met(&walk->regions, places);
    bool can_go_on = status;
    for (size_t i = 0; !can_go_on && i < met.count; i++)
        can_go_on |= can_be_left(check->stage, walk, met.items[i]);
    free(met.items);
    if (can_go_on)
        return (FaultRecord){0};
    if (!met.count)
        return (FaultRecord){{.kind = &FAULT_RECORD},
                             .words = "is in a wall, or too narrow for the player",
                             .why = "no room"};
    return (FaultRecord){{.kind = &FAULT_RECORD},
                         .words = "is walled in, so the player cannot go on from there",
                         .why = "no way on"};
}

/* If no start leads anywhere, the exits are reported as out of reach. But a good start would hide a
 * bad one. */
void check_room(RuleCheck *check) {
    Walk *walk = walking_begin(check, false);
    if (!walk)
        return;
    report_bad_starts(check, walk);
    bool one_leads_on = false;
    for (size_t i = 0; !one_leads_on && i < walk->starts.count; i++)
        one_leads_on = !judge_landing(check, walk, &walk->starts.items[i].places).words;
    for (size_t i = 0; one_leads_on && i < walk->starts.count; i++) {
        FaultRecord fault = judge_landing(check, walk, &walk->starts.items[i].places);
        if (fault.words)
            report_start(check, walk->starts.items[i].sprite, fault);
    }
}

static void check_arrival(Body *arrival) {
    RuleCheck *check = arrival->search.check;
    Walk *walk = check->state;
    ShArea places = {0};
    /* Where both the door's pixel and the body's origin are known, no other place will do. */
    bool is_exact = check->rule->as->parts->positioned &&
                    scene_thing(check->stage->scene, body_subject(arrival).thing)->has_no_size;
    SpritehitStatus status = is_exact ? sh_area_of_rect(&places, place_on_anchor(arrival))
                                      : walk_places_on_start(walk, arrival, &places);
    FaultRecord fault = status ? (FaultRecord){0} : judge_landing(check, walk, &places);
    sh_area_free(&places);
    if (status)
        walk_fail(check, status);
    if (fault.words)
        rule_check_add_fault(check, fault, body_subject(arrival), (Subject){0});
}

void check_arrives(RuleCheck *check) {
    check->state = check->b->count ? walking_begin(check, false) : NULL;
    if (check->state)
        each_thing(check, check->question, check_arrival);
    check->state = NULL;
}
