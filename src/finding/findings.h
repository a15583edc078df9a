/* Turns what the rules of one scene find into records: in order, and no more than were asked for.
 */
#pragma once

#include "record/rule.h"
#include "stage/overview.h"

/* One of the sprites that a finding is about. Thousands may wait, so it is placed only when shown.
 */
typedef struct Subject {
    FrameRef frame;
    uint32_t thing;   /* 0 if the finding has no such sprite */
    SpriteIds joined; /* all that it stands for, if that is more than the frame */
} Subject;

typedef struct Finding {
    Record *record; /* of any kind, without its sprites and its place */
    size_t size;    /* of that record */
    Subject sides[2];
    double contact; /* when they first collide; infinite for any other finding */
    size_t arrival;
    SceneOverview *view; /* of the level that a door leads to, which its sprites are in; or NULL */
} Finding;

/* Makes a finding own what it points to, until it is freed. */
void finding_take_copies(Finding *finding);
void finding_free(Finding *finding);

/* Hears of failures and errors in place of the run, while rules are only being tried. */
typedef struct Observer {
    void *context;
    void (*failure)(void *context, const Finding *finding);
    void (*error)(void *context, const Error *error);
} Observer;

/* To start, zero it and set the stage. */
typedef struct Findings {
    Stage *stage;
    const Observer *observer; /* or NULL */
    LIST(Finding) waiting;    /* with motion, until all are known and can be sorted */
    LIST(Finding) held;       /* without, until it is this file's turn */
    LIST(RuleRecord) clean_rules;
    size_t arrivals;
    bool full; /* enough are waiting that none after `last_kept` will be reported */
    double last_contact;
    SpriteId last_kept;
    uint64_t counted;  /* towards --max-hits */
    uint64_t failures; /* and errors, reported or not */
    bool reported_failure, reported_any;
    SceneOverview view;
} Findings;

/* Whether a further finding, which may be a failure or not, could still be reported. */
bool findings_wanted(const Findings *findings, bool may_fail);
/* Whether a contact of sprite `a` at this time, or later, would come after all that are. */
bool findings_too_late(const Findings *findings, double contact, SpriteId a);
/* Copies the record and the lists of joined sprites. A baseline may accept it. */
void findings_add(Findings *findings, Finding finding);
/* For a rule that found no failure. */
void findings_add_clean_rule(Findings *findings, const Rule *rule, bool skipped);
/* Takes an error that has its place. */
void findings_add_error(Findings *findings, const Error *error);
/* Passes on all that waits, and frees the rest. */
void findings_finish(Findings *findings);
