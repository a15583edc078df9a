/* A project's game, from the survey of its files to the account of what was not checked. */
#pragma once

#include "game/survey.h"
#include "stage/stage.h"

/* What a finding about a role of the project file has as its rule. */
#define RULE_OF_THE_ROLES "game"

/* It must not move. */
typedef struct Gate {
    World world;
    Game game;
    const LevelSet *set;
} Gate;

/* Gives the set's run its world, until the gate is closed. The set must have read ahead. */
void gate_open(Gate *gate, const Game *game, const LevelSet *set, LevelNames *names);
/* Reports the selectors of the project file that find nothing anywhere. */
void gate_verify_selectors(Gate *gate);
/* A TellFailure that makes a file that cannot be read a finding. */
void gate_tell_unreadable(Run *run, const Error *error, const char *file);
/* The same for a file of the project's art, unless the check excepts everything. */
void gate_tell_unreadable_art(Run *run, const Error *error, const char *file);
void gate_close(Gate *gate);

/* Each of these two adds what it knows was not checked. The texts last as long as the set and the
 * arena. */
void gate_account(const Gate *gate, Omissions *omissions, Arena *arena);
void account_for_exclusions(const LevelSet *set, Omissions *omissions);
/* For a project that has only rules: how many of the stage's things none of them names. */
uint64_t count_things_without_a_rule(Stage *stage, const Rules *rules);
