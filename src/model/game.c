#include "model/game.h"

const char *const ROLE_NAMES[GIVEN_ROLE_COUNT] = {"walls",  "platforms", "gates",   "hazards",
                                                  "starts", "goals",     "scenery", "doors"};

enum { OF_THINGS = TAKES_EXCEPT | TAKES_WARN };

const CheckTraits CHECKS[CHECK_COUNT] = {
    [CHECK_UNREADABLE] = {"unreadable", OF_THINGS},
    [CHECK_NO_WALLS] = {"no-walls", 0},
    [CHECK_NO_START] = {"no-start", OF_THINGS},
    [CHECK_NO_GOAL] = {"no-goal", 0},
    [CHECK_DOOR] = {"door", OF_THINGS},
    [CHECK_UNREACHABLE] = {"unreachable", OF_THINGS | TAKES_FOR | TAKES_CLEARANCE},
    [CHECK_LEAK] = {"leak", TAKES_FOR},
    [CHECK_PHYSICS] = {"physics", OF_THINGS | TAKES_FOR},
    [CHECK_BURIED] = {"buried",
                      OF_THINGS | TAKES_FOR | TAKES_TOLERANCE | TAKES_CLEARANCE | TAKES_METHOD},
    [CHECK_OUTSIDE] = {"outside", OF_THINGS | TAKES_FOR | TAKES_TOLERANCE},
    [CHECK_BOUNCE] = {"bounce", OF_THINGS | TAKES_CLEARANCE},
    [CHECK_NO_COLLISION] = {"no-collision", OF_THINGS | TAKES_FOR},
    [CHECK_STRAY_WALL] = {"stray-wall", OF_THINGS | TAKES_FOR},
    [CHECK_HIT_BOX] = {"hit-box", OF_THINGS | TAKES_CLEARANCE},
    [CHECK_AFLOAT] = {"afloat",
                      OF_THINGS | TAKES_FOR | TAKES_ATTACHED | TAKES_TOLERANCE | TAKES_CLEARANCE},
    [CHECK_COPY] = {"copy", OF_THINGS | TAKES_FOR | TAKES_TOLERANCE},
    [CHECK_POCKET] = {"pocket", TAKES_FOR},
};

const Place *world_place(const World *world, const Scene *scene) {
    static const Place UNKNOWN = {0};
    const Place *place = table_get(&world->places, &scene, sizeof(void *));
    return place ? place : &UNKNOWN;
}

Place *world_add_place(World *world, const Scene *scene) {
    void **slot = table_slot(&world->places, &scene, sizeof(void *));
    if (!*slot)
        *slot = ARENA_NEW(&world->arena, Place, 1);
    return *slot;
}

static void free_place(void *each) {
    Place *place = each;
    free(place->arrivals.items);
    free(place->openings.items);
}

void world_free(World *world) {
    table_free(&world->places, free_place);
    arena_free(&world->arena);
}
