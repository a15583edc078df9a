/* For standard checks: a level that has something of `a` must have something of `b`. */
#include "rule/kinds.h"
#include "rule/walk/places.h"

void check_present(RuleCheck *check) {
    check->compared = true;
    bool may_be_unreadable =
        check->b == stage_select_role(check->stage, ROLE_WALLS) && !walls_are_whole(check->stage);
    if (!check->b->count && !may_be_unreadable)
        rule_check_add_fault(check, (FaultRecord){{.kind = &LEVEL_RECORD}, .known_by = "none"},
                             (Subject){0}, (Subject){0});
}
