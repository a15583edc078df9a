#include "model/rule.h"

#include <strings.h>

enum {
    OF_ONE_THING = USES_AS | USES_AT | USES_TO,
    OF_A_WALK = USES_AS | USES_FROM | USES_PLATFORMS | USES_HAZARDS | USES_JUMP | USES_CLIMBS,
    OF_A_PAIR = USES_METHOD | USES_TOUCHING | USES_CLEARANCE | OF_ONE_THING | USES_OWN,
};

const RuleKind RULE_KINDS[RULE_KIND_COUNT] = {
    {"clear", EXPECT_CLEAR, OF_A_PAIR | USES_TOLERANCE, false},
    {"hit", EXPECT_HIT, OF_A_PAIR, false},
    {"inside", EXPECT_INSIDE, USES_METHOD | USES_TOLERANCE | OF_ONE_THING | USES_OWN, false},
    {"any", EXPECT_ANY, OF_A_PAIR, false},
    {"stands", EXPECT_CLEAR, USES_METHOD | USES_CLEARANCE | USES_TOLERANCE | OF_ONE_THING, false},
    {"unique", EXPECT_CLEAR, USES_TOLERANCE, true},
    {"reachable", EXPECT_HIT, OF_A_WALK | USES_CLEARANCE | USES_TO, false},
    {"connected", EXPECT_CLEAR, OF_A_WALK, false},
    {"enclosed", EXPECT_CLEAR, OF_A_WALK, false},
    {"escapable", EXPECT_CLEAR, OF_A_WALK, false},
    {"present", EXPECT_HIT, 0, false},
    {"room", EXPECT_CLEAR, OF_A_WALK, false},
    {"arrives", EXPECT_CLEAR, OF_A_WALK | USES_TO, false},
    {"clear", EXPECT_CLEAR, USES_METHOD | USES_CLEARANCE | USES_TOLERANCE | USES_TO, false},
    {"inside", EXPECT_INSIDE, USES_TOLERANCE, false},
    {"hit", EXPECT_HIT, OF_A_WALK, false},
    {"among", EXPECT_HIT, 0, false},
    {"physics", EXPECT_HIT, 0, false},
    {"readable", EXPECT_HIT, 0, false},
};

const char *const OPTIONAL_NAMES[OPTIONAL_BOTH] = {"a", "both"};

const char *const RULE_KEY_NAMES[RULE_KEY_COUNT] = {
    "method", "touching", "clearance", "tolerance", "as",   "at",    "own",
    "from",   "to",       "platforms", "hazards",   "jump", "climbs"};

const char *const SEVERITY_NAMES[SEVERITY_WARNING] = {"error", "warning"};

bool names_have(Names names, const char *name) {
    for (size_t i = 0; i < names.count; i++)
        if (!strcasecmp(names.items[i], name))
            return true;
    return false;
}

Names names_joined(Arena *arena, Names first, Names second) {
    Names both = {ARENA_NEW(arena, const char *, first.count + second.count), 0};
    for (size_t i = 0; i < first.count; i++)
        both.items[both.count++] = first.items[i];
    for (size_t i = 0; i < second.count; i++)
        both.items[both.count++] = second.items[i];
    return both;
}

void climbs_add(Climbs *climbs, Climb climb, Arena *arena) {
    Climb *items = ARENA_NEW(arena, Climb, climbs->count + 1);
    for (size_t i = 0; i < climbs->count; i++)
        items[i] = climbs->items[i];
    items[climbs->count] = climb;
    *climbs = (Climbs){items, climbs->count + 1, names_joined(arena, climbs->all, climb.a)};
}

void append_names(Bytes *key, Names names) {
    bytes_append(key, &names.count, sizeof names.count);
    for (size_t i = 0; i < names.count; i++)
        bytes_append(key, names.items[i], strlen(names.items[i]) + 1);
}

bool rule_may_lack(const Rule *rule, const char *selector) {
    return rule->optional == OPTIONAL_BOTH || names_have(rule->may_lack, selector);
}

void rule_drop_unused(Rule *rule) {
    unsigned keys = rule_kind(rule)->keys;
    rule->question.expect = rule_kind(rule)->of_a_pair;
    if (!(keys & USES_AS))
        rule->as = NULL;
    rule->has_at = rule->has_at && rule->as && keys & USES_AT;
    if (!(keys & USES_FROM))
        rule->from = rule->platforms = rule->hazards = (Names){0};
    if (!(keys & USES_JUMP)) {
        rule->jump = (Jump){0};
        rule->climbs = (Climbs){0};
    }
    rule->own = rule->own && keys & USES_OWN;
}
