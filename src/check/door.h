/* Where a door leads, as its properties say. */
#pragma once

#include "check/level_names.h"

typedef enum Fate {
    FATE_UNCHECKED, /* it gives no target, half a position, or one that the run cannot look at */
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
    SpritehitVector position; /* as it was saved, in pixels or in cells */
    const char *why;          /* of a broken door, in a few fixed words */
    const char *words; /* what follows the name of a broken door; or the message of an error */
} Lead;

typedef LIST(Lead) Leads;

/* Adds a lead for each target of this thing, which may list several. Their texts go into the arena.
 */
void door_follow(LevelNames *names, const Scene *scene, uint32_t thing, const Destination *to,
                 Arena *arena, Leads *leads);

static inline const char *level_title(const Scene *scene) {
    return scene->name ? scene->name : scene->file;
}
