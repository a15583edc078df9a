/* A sprite's description, joined with the frames that it names. */
#pragma once

#include "check/run.h"

/* It lasts until the cache is trimmed. */
typedef struct Role {
    const SpriteSpec *spec;
    Cached *cached; /* these two are NULL for a shape */
    Reel *reel;
    SpritehitPath *path;
} Role;

/* Finds its entry in the cache, and loads nothing. */
Role role_new(Run *run, const SpriteSpec *spec);
/* Reads and verifies its file and frames. */
bool role_load(Role *role, Run *run, Error *error);
/* Makes a loaded one ready to be placed. `steps` is -1 without motion. */
bool role_prepare(Role *role, Run *run, int32_t steps, Error *error);
void role_free(Role *role);

static inline uint32_t role_frame_count(const Role *role) {
    return role->reel ? role->reel->selection.count : 1;
}

/* Whether this frame of a prepared one has no solid pixel. */
static inline bool role_is_blank(const Role *role, uint32_t position) {
    return role->reel && !spritehit_mask_count(role->reel->masks[position]);
}

SpritehitMotion role_motion(const Role *role);
bool role_place(const Role *role, uint32_t position, SpritehitMover *mover, Error *error);
/* Fills in all but the mover. */
void role_describe(const Role *role, uint32_t position, Subject *subject);
uint64_t role_claim_load_ns(const Role *role);
