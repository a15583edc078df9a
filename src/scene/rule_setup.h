/* What is settled about rules before any level is read. */
#pragma once

#include "read/rules.h"
#include "run/run.h"

/* Notes that each of these keys does nothing under the expectation. The prefix goes before its
 * name. */
void note_unused_keys(Run *run, const char *prefix, unsigned keys, const char *expectation);

/* Notes the keys that do nothing, and refuses a stand-in that cannot be checked. Errors give their
 * place. */
bool rules_verify(const Rules *rules, Run *run, Error *error);
/* The keys that some of the rules take from the options. */
unsigned rules_defaulted_keys(const Rules *rules);
/* Refuses the options among these that no rule could use, or notes them if they once did no harm.
 */
bool refuse_unused_options(Run *run, unsigned unused, Error *error);
