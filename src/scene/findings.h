/* Turns what the rules of one scene find into records: in order, and no more than were asked for.
 */
#pragma once

#include "scene/loaded_scene.h"

typedef struct Finding {
    const Rule *rule;
    const Question *question;
    FrameRef a, b;
    bool is_miss, has_b;
    double contact; /* 0 without motion */
    size_t arrival;
} Finding;

/* All zero but for the world is an empty one. */
typedef struct Findings {
    LoadedScene *world;
    LIST(Finding) waiting; /* with motion, until all are known and can be sorted */
    size_t arrivals;
    bool full; /* enough are waiting that none after `last_kept` will be reported */
    Finding last_kept;
    uint64_t reported;
    bool failed, shown;
} Findings;

/* Whether a further finding of a rule that expects this could still be reported. */
bool findings_wanted(const Findings *findings, Expect expect);
/* Whether a contact of sprite `a` at this time, or later, would come after all that are. */
bool findings_too_late(const Findings *findings, double contact, uint32_t a);
void findings_add(Findings *findings, Finding finding);
void findings_finish(Findings *findings);

/* For a pair that could not be answered. */
void findings_add_error(Findings *findings, FrameRef a, FrameRef b, SpritehitStatus status);
