/* A rule with `to`: each thing of `a` is a door, and is checked in the level that it leads to. */
#pragma once

#include "scene/level_names.h"
#include "scene/rule_book.h"
#include "scene/rule_check.h"

/* The levels that one scene's doors lead to. To start, zero it and set the first. */
typedef struct Targets {
    LevelNames *names;
    Table by_scene;
} Targets;

/* Only the check's `a` need be selected. The targets must outlive its findings. */
void doors_check(RuleCheck *check, Targets *targets, RuleOutcome *outcome);
void targets_free(Targets *targets);
