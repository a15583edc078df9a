/* What a game is, as its project file says once: its roles, its doors and how strict each
 * check is. */
#pragma once

#include "base/table.h"
#include "model/scene.h"

/* A selector takes one as role:NAME. The project file gives the first ones, and the
 * others follow. */
typedef enum Role {
    ROLE_WALLS,
    ROLE_PLATFORMS,
    ROLE_GATES,
    ROLE_HAZARDS,
    ROLE_STARTS,
    ROLE_GOALS,
    ROLE_SCENERY,
    ROLE_DOORS,
    GIVEN_ROLE_COUNT,
    ROLE_THINGS = GIVEN_ROLE_COUNT,
    ROLE_LEVEL,      /* its own rectangle, or else the box round its cells and walls */
    ROLE_ENTRIES,    /* where a walk begins */
    ROLE_WAYS_IN,    /* the starts, and the level itself if a door or an opening leads into it */
    ROLE_EXITS,      /* the goals, the doors and the openings onto neighbours */
    ROLE_HIT_BOXES,  /* the collision shapes of the things that have art */
    ROLE_ART,        /* the art of the things that have collision shapes */
    ROLE_WALL_CELLS, /* the walls that are cells */
    ROLE_COUNT
} Role;

extern const char *const ROLE_NAMES[GIVEN_ROLE_COUNT];

/* The most harmful first. */
typedef enum CheckId {
    CHECK_UNREADABLE,
    CHECK_NO_WALLS,
    CHECK_NO_START,
    CHECK_NO_GOAL,
    CHECK_DOOR,
    CHECK_UNREACHABLE,
    CHECK_TRAP,
    CHECK_LEAK,
    CHECK_PHYSICS,
    CHECK_BURIED,
    CHECK_OUTSIDE,
    CHECK_BOUNCE,
    CHECK_NO_COLLISION,
    CHECK_STRAY_WALL,
    CHECK_HIT_BOX,
    CHECK_AFLOAT,
    CHECK_COPY,
    CHECK_POCKET,
    CHECK_COUNT
} CheckId;

/* The keys that only some checks can use, as bits. */
enum {
    TAKES_EXCEPT = 1 << 0,
    TAKES_WARN = 1 << 1,
    TAKES_FOR = 1 << 2,
    TAKES_ATTACHED = 1 << 3,
    TAKES_TOLERANCE = 1 << 4,
    TAKES_CLEARANCE = 1 << 5,
    TAKES_METHOD = 1 << 6,
    CHECK_KEY_COUNT = 7,
};

/* How a check is written. */
typedef struct CheckTraits {
    const char *name;
    unsigned keys;
    const char *about;
} CheckTraits;

extern const CheckTraits CHECKS[CHECK_COUNT];

/* What the project file says of one check. All zero is the default. */
typedef struct CheckSettings {
    bool is_off, is_warning;
    Names except, warn;
    Names chosen;   /* its `for` */
    Names attached; /* of `afloat` */
    Exclusions except_levels;
    Question question; /* its tolerance and the like */
    long line;
} CheckSettings;

/* The doors that say in the same way where they lead. */
typedef struct DoorKind {
    Names a;
    Destination to;
} DoorKind;

typedef struct Game {
    const char *file;
    long line, line_of_body;
    Names roles[GIVEN_ROLE_COUNT];
    const StandIn *body; /* or NULL */
    Jump jump;
    Climbs climbs;
    DoorKind *doors;
    size_t door_kind_count;
    bool doors_end_levels; /* nearly all its levels have a door, so those serve as its goals */
    CheckSettings checks[CHECK_COUNT];
} Game;

/* Where a door puts the player down: at a point of the level, or at a thing that is moved
 * so far. */
typedef struct Arrival {
    uint32_t thing;
    SpritehitVector point;
} Arrival;

typedef enum Standing { IS_A_LEVEL, IS_A_PART, IS_NO_LEVEL } Standing;

/* What the rest of the game makes of one scene. */
typedef struct Place {
    Standing standing;
    bool has_a_start, has_an_exit; /* an exit is a goal or a door */
    bool has_a_way_out;            /* a goal, or a door that says where it leads */
    bool has_an_unchecked_door;
    bool is_led_into;
    LIST(Arrival) arrivals;
    LIST(SpritehitRect) openings; /* the stretches of its edge that are open onto a neighbour */
} Place;

/* Whether it is known where the player enters it. */
static inline bool place_has_a_way_in(const Place *place) {
    return place->has_a_start || place->arrivals.count || place->openings.count;
}

/* A game, and the place that each of its scenes has in it. Once it is made, any thread may
 * read it. */
typedef struct World {
    const Game *game;
    Table places; /* by scene */
    Arena arena;
} World;

/* A scene that the world does not know, such as one outside the project, has no arrivals. */
const Place *world_place(const World *world, const Scene *scene);
Place *world_add_place(World *world, const Scene *scene);
void world_free(World *world);
