/* Applies rules to one scene. This is the one driver of rules, for `scene`, `check` and `init`. */
#pragma once

#include "check/level_names.h"
#include "finding/pass.h"

typedef struct SceneCheck {
    Stage *stage;
    const Rules *rules;
    bool are_own; /* the rules are the scene's own, and not those that all scenes share */
    bool is_whole_game;
    bool is_one_of_many;     /* a rule that finds nothing here may yet do so in another scene */
    bool groups_cells;       /* neighbouring cells that fail a rule are one finding */
    LevelNames *level_names; /* NULL unless a rule has doors */
    Findings *findings;
} SceneCheck;

/* Adds what it finds, errors included. Returns an outcome for each rule, in the stage's memory. */
const RuleOutcome *scene_check(const SceneCheck *checking);
