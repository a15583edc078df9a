#include "rule/kinds.h"

enum { OF_A_PAIR = USES_METHOD | USES_TOUCHING | USES_CLEARANCE };

const RuleKind RULE_KINDS[RULE_KIND_COUNT] = {
    {"clear", EXPECT_CLEAR, OF_A_PAIR | USES_TOLERANCE, check_clear},
    {"hit", EXPECT_HIT, OF_A_PAIR, check_hit},
    {"inside", EXPECT_INSIDE, USES_METHOD, check_inside},
    {"any", EXPECT_ANY, OF_A_PAIR, check_clear},
};
