#include "rule/kinds.h"

RuleFunction *const RULE_FUNCTIONS[RULE_KIND_COUNT] = {
    [RULE_CLEAR] = check_clear,         [RULE_HIT] = check_hit,
    [RULE_INSIDE] = check_inside,       [RULE_ANY] = check_clear,
    [RULE_STANDS] = check_stands,       [RULE_UNIQUE] = check_unique,
    [RULE_REACHABLE] = check_reachable, [RULE_CONNECTED] = check_connected,
    [RULE_ENCLOSED] = check_enclosed,   [RULE_PRESENT] = check_present,
    [RULE_ESCAPABLE] = check_escapable, [RULE_ROOM] = check_room,
    [RULE_ARRIVES] = check_arrives,     [RULE_FREE] = check_free,
    [RULE_WITHIN] = check_within,       [RULE_WALLED] = check_walled,
    [RULE_AMONG] = check_among,         [RULE_PHYSICS] = check_physics,
    [RULE_READABLE] = check_readable,
};
