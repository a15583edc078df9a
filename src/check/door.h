/* Where a door leads, as its properties say. */
#pragma once

#include "check/level_names.h"
#include "model/game.h"

typedef enum Fate {
    FATE_UNCHECKED, /* the run cannot look at its target */
    FATE_VAGUE,     /* it gives no target, or half a position */
    FATE_LEVEL,     /* it gives only a level, and that is there */
    FATE_THING,
    FATE_POSITION,
    FATE_BROKEN, /* its target is not there */
    FATE_ERROR,
} Fate;

typedef struct Lead {
    Fate fate;
    const Scene *level; /* NULL until that is found */
    uint32_t thing;
    /* For a position this is its cell or its point, and for a thing how far a trial has
     * moved it. */
    ShExtent place;
    bool is_numbered; /* the door's own x and y give the position */
    SpritehitVector numbers;
    const char *why;   /* of a vague or broken door, in a few fixed words */
    const char *words; /* what follows the name of a broken door; or the message of an error */
} Lead;

typedef LIST(Lead) Leads;

/* The value that a key of a destination names, with no text if the thing has none. */
PropertyValue door_value(const Scene *scene, uint32_t thing, const char *key);
/* Adds a lead for each target of this thing, which may list several. Their texts go into
 * the arena. */
void door_follow(LevelNames *names, const Scene *scene, uint32_t thing, const Destination *to,
                 Arena *arena, Leads *leads);

/* The most steps by which it is worth advising to move the lead. A step is a cell if the door
 * counts those, and else a pixel. */
int64_t lead_longest_nudge(const Lead *lead, const Destination *to);
/* Where it would lead if the door's x and y, or the thing that it names, were moved by so many
 * steps. */
Lead lead_moved(const Lead *lead, const Destination *to, SpritehitPixel steps);
/* How a designer makes that change. */
void say_how_to_move_lead(Bytes *text, const Lead *lead, const Destination *to,
                          SpritehitPixel steps);

/* For a lead to a thing or a position. */
static inline Arrival arrival_of(const Lead *lead) {
    return (Arrival){lead->thing, sh_extent_centre(lead->place)};
}

static inline const char *level_title(const Scene *scene) {
    return scene->name ? scene->name : scene->file;
}
