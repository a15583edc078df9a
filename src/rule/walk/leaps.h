/* A walk with gravity: where the body stands, climbs and dies, and what its jump gets it to. */
#pragma once

#include "core/walk/tour.h"
#include "record/fault.h"
#include "rule/walk/places.h"

/* It lasts as long as its stage. */
typedef struct Leaps {
    StageGuest guest;
    ShCourse course;
    ShArea standing;
    LIST(ShArea) starts; /* those of the walk; or if it has none, the regions that it began in */
    ShTour tour;
    LIST(struct Reach *) reaches; /* of the other jumps that have been tried */
    int32_t highest;              /* no jump that is higher gets any further */
    int32_t grain; /* to which a least height is found; init needs it only roughly, and for every
                      thing */
} Leaps;

/* The body stays between the sides of `bounds`, which are places. It may rise above them, and dies
 * below them. */
SpritehitStatus leaps_take(Leaps **result, const Walk *walk, const RuleCheck *check,
                           SpritehitRect bounds);
/* Whether the body gets anywhere to stand or climb from this start of the walk. */
bool leaps_land_from(const Leaps *leaps, size_t start);
bool leaps_land_anywhere(const Leaps *leaps);

/* The rule's jump with this height, and a distance in proportion. */
ShJump jump_of_height(const Leaps *leaps, int32_t height);
/* How high a learnt jump may really be. */
int32_t height_within_doubt(const Jump *jump);
/* The least height up to `most` with which the body gets within the clearance of these places, or 0
 * if none will do. */
int32_t leaps_least_height(Leaps *leaps, const ShArea *places, double clearance, int32_t most);
/* Makes the fault a warning if the jump is only learnt, and one within the doubt about it would get
 * to these places. */
void doubt_the_jump(const RuleCheck *check, Leaps *leaps, const ShArea *places, FaultRecord *fault);
/* The text that the faults of several checks share if the same jump would mend them. */
const char *mistake_of_height(Stage *stage, int32_t height);
