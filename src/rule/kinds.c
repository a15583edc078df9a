#include "rule/kinds.h"

enum {
    OF_ONE_THING = USES_AS | USES_AT | USES_TO,
    OF_A_WALK = USES_AS | USES_FROM,
    OF_A_PAIR = USES_METHOD | USES_TOUCHING | USES_CLEARANCE | OF_ONE_THING | USES_OWN,
};

const RuleKind RULE_KINDS[RULE_KIND_COUNT] = {
    {"clear", EXPECT_CLEAR, OF_A_PAIR | USES_TOLERANCE, .check = check_clear},
    {"hit", EXPECT_HIT, OF_A_PAIR, .check = check_hit},
    {"inside", EXPECT_INSIDE, USES_METHOD | USES_TOLERANCE | OF_ONE_THING | USES_OWN,
     .check = check_inside},
    {"any", EXPECT_ANY, OF_A_PAIR, .check = check_clear},
    {"stands", EXPECT_CLEAR, USES_METHOD | USES_CLEARANCE | USES_TOLERANCE | OF_ONE_THING,
     .check = check_stands},
    {"unique", EXPECT_CLEAR, USES_TOLERANCE, .check = check_unique, .compares_likes = true},
    {"reachable", EXPECT_HIT, OF_A_WALK | USES_CLEARANCE | USES_TO, .check = check_reachable},
    {"connected", EXPECT_CLEAR, OF_A_WALK, .check = check_connected},
    {"enclosed", EXPECT_CLEAR, OF_A_WALK, .check = check_enclosed},
};
