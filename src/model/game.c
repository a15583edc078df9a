#include "model/game.h"

const char *const ROLE_NAMES[GIVEN_ROLE_COUNT] = {"walls",  "platforms", "gates",   "hazards",
                                                  "starts", "goals",     "scenery", "doors"};

enum { OF_THINGS = TAKES_EXCEPT | TAKES_WARN };

const CheckTraits CHECKS[CHECK_COUNT] = {
    [CHECK_UNREADABLE] = {"unreadable", OF_THINGS,
                          "A level, or art that a check needs, cannot be read."},
    [CHECK_NO_WALLS] = {"no-walls", 0, "A level has no wall."},
    [CHECK_NO_START] = {"no-start", OF_THINGS, "The player cannot start in a level."},
    [CHECK_NO_GOAL] = {"no-goal", 0, "A level has no goal and no door."},
    [CHECK_DOOR] = {"door", OF_THINGS, "A door leads nowhere, or to a bad place."},
    [CHECK_UNREACHABLE] = {"unreachable", OF_THINGS | TAKES_FOR | TAKES_CLEARANCE,
                           "The player cannot get to a thing."},
    [CHECK_TRAP] = {"trap", 0, "The player can get stuck."},
    [CHECK_LEAK] = {"leak", TAKES_FOR, "The player can walk out of a level."},
    [CHECK_PHYSICS] = {"physics", OF_THINGS | TAKES_FOR, "Physics layers do not meet."},
    [CHECK_BURIED] = {"buried",
                      OF_THINGS | TAKES_FOR | TAKES_TOLERANCE | TAKES_CLEARANCE | TAKES_METHOD,
                      "A thing lies in a wall."},
    [CHECK_OUTSIDE] = {"outside", OF_THINGS | TAKES_FOR | TAKES_TOLERANCE,
                       "A thing lies outside its level."},
    [CHECK_BOUNCE] = {"bounce", OF_THINGS | TAKES_CLEARANCE,
                      "A door puts the player down on a door."},
    [CHECK_NO_COLLISION] = {"no-collision", OF_THINGS | TAKES_FOR, "A solid tile does not block."},
    [CHECK_STRAY_WALL] = {"stray-wall", OF_THINGS | TAKES_FOR, "A tile is in the wrong layer."},
    [CHECK_HIT_BOX] = {"hit-box", OF_THINGS | TAKES_CLEARANCE, "A collision shape is off its art."},
    [CHECK_AFLOAT] = {"afloat",
                      OF_THINGS | TAKES_FOR | TAKES_ATTACHED | TAKES_TOLERANCE | TAKES_CLEARANCE,
                      "A thing floats."},
    [CHECK_COPY] = {"copy", OF_THINGS | TAKES_FOR | TAKES_TOLERANCE, "A thing is there twice."},
    [CHECK_POCKET] = {"pocket", TAKES_FOR, "Floor is cut off."},
};

const Place *world_place(const World *world, const Scene *scene) {
    static const Place UNKNOWN = {0};
    const Place *place = table_get(&world->places, &scene, sizeof(void *));
    return place ? place : &UNKNOWN;
}

Place *world_add_place(World *world, const Scene *scene) {
    return table_item(&world->places, &scene, sizeof(void *), &world->arena, sizeof(Place));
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
