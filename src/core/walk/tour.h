/* All that a jumping body gets to, as a graph of the ledges between which it can move. */
#pragma once

#include "core/walk/jump.h"
#include "core/walk/regions.h"

/* A level as a jumping body meets it, whatever its jump. Fill in its three areas, and then call
 * sh_course_finish. */
typedef struct ShCourse {
    ShArea free;
    ShArea fatal;            /* the free places from which the body can die */
    SpritehitRegions ledges; /* where it stands or climbs. It moves freely within each. */
    SpritehitRect *rects;    /* of each ledge in turn */
    uint32_t *first_rect;    /* for each ledge, and one more for the end */
} ShCourse;

SpritehitStatus sh_course_finish(ShCourse *course);
void sh_course_free(ShCourse *course);

enum { SH_NO_LEG = -1 };

/* What the body can do from one ledge or start. */
typedef struct ShLeg {
    bool is_taken;
    ShArea air;
    uint32_t *landings; /* the other ledges that it gets to */
    size_t landing_count, landing_room;
    int64_t came_from; /* a leg on a shortest route to it, or SH_NO_LEG for a start */
    uint32_t last_seen_by;
} ShLeg;

/* Its legs are those of the ledges, and then those of the starts. */
typedef struct ShTour {
    const ShCourse *course;
    ShJump jump;
    ShLeg *legs;
    size_t leg_count;
} ShTour;

/* The body falls from each of these areas. Free the tour after a failure too. */
SpritehitStatus sh_tour_take(ShTour *tour, const ShCourse *course, ShJump jump,
                             const ShArea *starts, size_t start_count);
/* Fills an empty area with all the places that it passes. */
SpritehitStatus sh_tour_area(const ShTour *tour, ShArea *reached);
void sh_tour_free(ShTour *tour);

enum { SH_NO_TRAP = -1 };

/*
 * Numbers the traps: the groups of ledges between which the body can move, and from which it can
 * neither get to a place of `ends` nor die. `trap_of` has an item for each ledge.
 */
SpritehitStatus sh_tour_find_traps(const ShTour *tour, const ShArea *ends, int64_t *trap_of,
                                   uint32_t *trap_count);
