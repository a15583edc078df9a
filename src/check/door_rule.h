/* A rule with `to`: each thing of `a` is a door, and is checked in the level that it leads to. */
#pragma once

#include "check/level_names.h"
#include "finding/pass.h"
#include "rule/rule_check.h"

/* The stages of the levels that doors have led to. They stay open, since many levels may lead to
 * one. */
typedef struct Targets {
    Table by_scene;
} Targets;

/* The checks of one scene. One that cannot be applied there has no rule. */
typedef struct RuleChecks {
    const RuleCheck *items;
    size_t count;
} RuleChecks;

/* Only the check's `a` need be selected. The run's targets must stay open until its findings are
 * drawn. */
void check_doors(RuleCheck *check, RuleChecks all, LevelNames *names, RuleOutcome *outcome);
void targets_free(Targets *targets);
