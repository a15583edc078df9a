/* A sprite's description, joined with the frames that it names. */
#pragma once

#include "read/spec.h"
#include "run/run.h"

/* It lasts until the cache is trimmed. */
typedef struct LoadedSprite {
    const SpriteSpec *spec;
    Cached *cached; /* these two are NULL for a shape */
    FrameSet *frames;
    SpritehitPath *path;
} LoadedSprite;

/* Finds its entry in the cache, and loads nothing. */
LoadedSprite loaded_new(Run *run, const SpriteSpec *spec);
/* Reads and verifies its file and frames. */
bool loaded_load(LoadedSprite *loaded, Run *run, Error *error);
/* Makes a loaded one ready to be placed. `steps` is -1 without motion. */
bool loaded_prepare(LoadedSprite *loaded, Run *run, int32_t steps, Error *error);
void loaded_free(LoadedSprite *loaded);

static inline uint32_t loaded_frame_count(const LoadedSprite *loaded) {
    return loaded->frames ? loaded->frames->choice.count : 1;
}

/* Whether this frame of a prepared one has no solid pixel. */
static inline bool loaded_is_blank(const LoadedSprite *loaded, uint32_t frame) {
    return loaded->frames && !spritehit_mask_count(loaded->frames->masks[frame]);
}

void loaded_set_motion(const LoadedSprite *loaded, SpritehitMover *mover);
bool loaded_place(const LoadedSprite *loaded, uint32_t position, SpritehitMover *mover,
                  Error *error);
/* The same, with another mask in place of the frame's own. */
bool loaded_place_mask(const LoadedSprite *loaded, uint32_t position, const SpritehitMask *mask,
                       SpritehitMover *mover, Error *error);
/* Fills in all but the mover. */
void loaded_describe(const LoadedSprite *loaded, uint32_t position, ReportedSprite *subject);
uint64_t loaded_claim_load_ns(const LoadedSprite *loaded);
