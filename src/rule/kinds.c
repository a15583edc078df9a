#include "rule/kinds.h"

enum {
    STAND_IN = USES_AS | USES_AT,
    OF_A_PAIR = USES_METHOD | USES_TOUCHING | USES_CLEARANCE | STAND_IN | USES_OWN,
};

const RuleKind RULE_KINDS[RULE_KIND_COUNT] = {
    {"clear", EXPECT_CLEAR, OF_A_PAIR | USES_TOLERANCE, .check = check_clear},
    {"hit", EXPECT_HIT, OF_A_PAIR, .check = check_hit},
    {"inside", EXPECT_INSIDE, USES_METHOD | USES_TOLERANCE | STAND_IN | USES_OWN,
     .check = check_inside},
    {"any", EXPECT_ANY, OF_A_PAIR, .check = check_clear},
    {"stands", EXPECT_CLEAR, USES_METHOD | USES_CLEARANCE | USES_TOLERANCE | STAND_IN,
     .check = check_stands},
    {"unique", EXPECT_CLEAR, USES_TOLERANCE, .check = check_unique, .compares_likes = true},
};
