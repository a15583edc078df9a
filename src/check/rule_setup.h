/* What is settled about rules before any level is checked. */
#pragma once

#include "check/level_set.h"

/* Notes that each of these keys does nothing under the expectation. The prefix goes before its
 * name. */
void note_unused_keys(Run *run, const char *prefix, unsigned keys, const char *expectation);

/* Refuses one that cannot be loaded, or has nothing solid. */
bool verify_stand_in(const StandIn *stand_in, Run *run, Error *error);
/* Refuses a body that has a motion of its own, which a walk would ignore. */
bool verify_walker(const StandIn *body, Error *error);
/* Notes the keys that do nothing, and refuses a stand-in that cannot be checked. Errors give their
 * place. */
bool rules_verify(const Rules *rules, Run *run, Error *error);
/* The keys that some of the rules take from the options. */
unsigned rules_defaulted_keys(const Rules *rules);
/* Refuses the options among these that no rule could use, or notes them if they once did
 * no harm. */
bool refuse_unused_options(Run *run, unsigned unused, Error *error);

/*
 * Refuses a rule that names a property which none of its doors has: that is a slip in the rule, and
 * would make each door lead somewhere else. The levels must have been read ahead.
 */
bool verify_door_properties(const Rule *rule, const LevelSet *levels, Error *error);
