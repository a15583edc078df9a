/* Applies rules to one scene. */
#pragma once

#include "check/rule_book.h"
#include "finding/findings.h"

/* The rules are the book's or the scene's own. Passes on all that it finds, errors included. */
void scene_check(Run *run, const Scene *scene, const Rules *rules, RuleBook *book);

/* A scene that stays open, so that one rule after another can be tried on it. It must not move. */
typedef struct SceneCheck {
    Stage stage;
    Findings findings;
    const Rules *rules;
    const RuleBook *book;
    RuleOutcome *outcomes; /* one for each rule */
} SceneCheck;

void scene_check_open(SceneCheck *checking, Run *run, const Scene *scene, const RuleBook *book);
/* Only the observer hears what the rule finds. The rule must stay in place until the scene is
 * closed. */
void scene_check_try(SceneCheck *checking, const Rule *rule, const Observer *observer,
                     RuleOutcome *outcome);
void scene_check_close(SceneCheck *checking);
