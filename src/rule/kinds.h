/* The kinds of rule. Each is given a rule whose sides are selected and prepared, and
 * adds findings. */
#pragma once

#include "rule/rule_check.h"

typedef void RuleFunction(RuleCheck *check);

RuleFunction check_clear, check_hit, check_inside, check_stands, check_unique, check_reachable,
    check_connected, check_enclosed, check_escapable, check_present, check_room, check_arrives,
    check_free, check_within, check_walled, check_among, check_physics, check_readable;

extern RuleFunction *const RULE_FUNCTIONS[RULE_KIND_COUNT];
