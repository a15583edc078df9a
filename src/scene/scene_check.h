/* Applies rules to one scene. */
#pragma once

#include "scene/rule_book.h"

/* The rules are the book's or the scene's own. Passes on all that it finds, errors included. */
void scene_check(Run *run, const Scene *scene, const Rules *rules, RuleBook *book);
