/* Applies rules to one scene, and keeps them from switching themselves off. */
#pragma once

#include "read/scene.h"
#include "run/run.h"

/* Rules, and what they have met in the scenes so far. */
typedef struct RuleBook {
    const Rules *rules;
    bool **matched;    /* for each glob of each rule's `a`: it has selected something */
    bool spans_scenes; /* so a glob of `a` may yet find its sprites in another */
    bool compared, needs_a_pair;
} RuleBook;

RuleBook rule_book_new(const Rules *rules, bool spans_scenes, Arena *arena);
/* Adds what another book of the same rules has met. */
void rule_book_merge(RuleBook *book, const RuleBook *other);
/* The first glob of the rule's `a` that must select something and has not, or NULL. */
const char *rule_book_idle_glob(const RuleBook *book, size_t index);

/* Passes on all that it finds, errors included. */
void scene_check(Run *run, Scene *scene, RuleBook *book);
