/* The kinds of rule. Each is given a rule whose sides are selected and prepared, and adds findings.
 */
#pragma once

#include "scene/rule_check.h"

void check_clear(RuleCheck *check);
void check_hit(RuleCheck *check);
void check_inside(RuleCheck *check);
void check_stands(RuleCheck *check);
void check_unique(RuleCheck *check);
void check_reachable(RuleCheck *check);
void check_connected(RuleCheck *check);
void check_enclosed(RuleCheck *check);
