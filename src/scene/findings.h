/* Turns what the rules of one scene find into records: in order, and no more than were asked for.
 */
#pragma once

#include "record/pair.h"
#include "scene/overview.h"

typedef struct Finding {
    PairRecord record; /* without its sprites */
    FrameRef a, b;
    bool has_b;
    SpriteIds cells; /* that `b` stands for, if it is a layer. The finding owns them. */
    size_t arrival;
} Finding;

typedef struct RuleResult {
    const char *name;
    bool skipped;
} RuleResult;

/* All zero but for the scene is an empty one. */
typedef struct Findings {
    LoadedScene *world;
    LIST(Finding) waiting; /* with motion, until all are known and can be sorted */
    LIST(Finding) held;    /* without, until it is this file's turn */
    LIST(RuleResult) clean_rules;
    size_t arrivals;
    bool full; /* enough are waiting that none after `last_kept` will be reported */
    double last_contact;
    SpriteId last_kept;
    uint64_t counted;  /* towards --max-hits */
    uint64_t failures; /* and errors, reported or not */
    bool reported_failure, reported_any;
    SceneOverview view;
} Findings;

/* Whether a further finding of a rule that expects this could still be reported. */
bool findings_wanted(const Findings *findings, Expect expect);
/* Whether a contact of sprite `a` at this time, or later, would come after all that are. */
bool findings_too_late(const Findings *findings, double contact, SpriteId a);
/* The record must point at its sprites. A baseline may accept it. */
void findings_add(Findings *findings, Finding *finding);
/* For a rule that found no failure. */
void findings_add_clean_rule(Findings *findings, const Rule *rule, bool skipped);
/* Takes an error that has its place. */
void findings_add_error(Findings *findings, const Error *error);
void findings_finish(Findings *findings);
