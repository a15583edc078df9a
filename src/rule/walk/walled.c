/* For the check `no-collision`: as `hit`, but a cell that the player cannot get to is only a
 * warning. */
#include "rule/kinds.h"
#include "rule/walk/findings.h"

static bool player_gets_to(const RuleCheck *check, SpriteId cell) {
    Rule rule = *check->rule;
    rule.b = role_selector(ROLE_WALLS);
    RuleCheck walker = *check;
    walker.rule = &rule;
    walker.b = stage_select_role(check->stage, ROLE_WALLS);
    Walk *walk = walk_for(&walker, false);
    ShArea on_it = {0};
    bool gets_there = !walk || walk_find_reached(walk) ||
                      walk_contacts_of(walk, check->stage, &(SpriteIds){&cell, 1, 0}, &on_it) ||
                      sh_areas_share(&walk->reached, &on_it);
    sh_area_free(&on_it);
    return gets_there;
}

static void weigh(const RuleCheck *check, Finding *draft) {
    if (draft->record.severity == SEVERITY_WARNING ||
        player_gets_to(check, draft->sides[0].frame.sprite))
        return;
    draft->record.severity = SEVERITY_WARNING;
    draft->fault.words = "looks solid and has no wall, though the player cannot get there";
}

void check_walled(RuleCheck *check) {
    check->weigh = weigh;
    check_hit(check);
}
