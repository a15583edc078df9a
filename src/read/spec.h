/* A sprite as it was asked for. Every way of naming one ends in this struct. */
#pragma once

#include "read/asset_ref.h"
#include "read/fit.h"

enum { MAX_SPRITES = 1 << 24 };
#define FAIL_TOO_MANY_SPRITES(error)                                                               \
    FAIL(error, "past the limit of 16,777,216 (2^24) sprites, cells and frames included")

/* In the order in which they apply. */
typedef enum Key {
    KEY_THRESHOLD,
    KEY_LAYERS,
    KEY_SLICE,
    KEY_COLOUR,
    KEY_GRID,
    KEY_MARGIN,
    KEY_SPACING,
    KEY_CROP,
    KEY_FLIP,
    KEY_SIZE,
    KEY_ORIGIN,
    KEY_SCALE,
    KEY_ROTATE,
    KEY_MATRIX,
    KEY_VELOCITY,
    KEY_ACCEL,
    KEY_COUNT,
} Key;

typedef struct MotionSpec {
    SpritehitVector velocity, accel;
    const SpritehitWaypoint *waypoints;
    size_t waypoint_count;
    int32_t start, end;
} MotionSpec;

typedef struct SpriteSpec {
    const char *label;   /* its name, else the sprite as typed */
    const char *refusal; /* why no rule may select it, or NULL */
    unsigned given;      /* a bit for each key */
    bool named, positioned, on_pivot;
    bool origin_is_in_pixels; /* and not in fractions of its size */

    AssetRef asset;
    const SpritehitFigure *shape;
    SpritehitPlacement placement;
    const Fit *fit; /* in place of all of the placement but its matrix; or NULL */
    /* For a shape that is drawn on the asset's frame, and is fitted with it: from its own
       coordinates to the frame's. Else NULL. */
    const SpritehitMatrix *on_frame;
    MotionSpec motion;
} SpriteSpec;

/* Where a sprite was written, which decides what its path means. */
typedef struct SpecSource {
    Arena *arena;       /* holds the spec's strings */
    const char *folder; /* "" for the current one */
    InputAccess access;
} SpecSource;

void spec_init(SpriteSpec *spec);

static inline bool spec_has(const SpriteSpec *spec, Key key) {
    return spec->given >> key & 1;
}

static inline void spec_mark(SpriteSpec *spec, Key key) {
    spec->given |= 1U << key;
}

void spec_set_path(SpriteSpec *spec, const SpecSource *source, const char *name);
/* An image as a level editor takes it, which is named inside `file`. The name is copied. */
void spec_set_still(SpriteSpec *spec, Arena *arena, const char *file, const char *name);
/* Parts FILE#FRAME, unless the whole of it names a file. */
void spec_set_file(SpriteSpec *spec, const SpecSource *source, const char *text);

/* Refuses what cannot go together. */
bool spec_validate(const SpriteSpec *spec, Error *error);
/* Fails for fractions so far outside the sprite that they were surely meant as pixels. */
bool spec_origin_is_likely(const SpriteSpec *spec, Error *error);
bool spec_moves(const SpriteSpec *spec);

/* The placement of one of its frames. `pivot` is the atlas's, or NULL. */
bool spec_placement(const SpriteSpec *spec, const SpritehitFigure *figure,
                    const SpritehitVector *pivot, SpritehitPlacement *placement, Error *error);

/* SOURCE[#FRAME][@X,Y[,KEY=VALUE]...]. The text is borrowed as the label. */
bool spec_parse(SpriteSpec *spec, const SpecSource *source, const char *text, Error *error);
/* KEY=VALUE. The text is changed, and borrowed. */
bool spec_parse_key(SpriteSpec *spec, char *item, Error *error);
/* Adds to "no such file" how to write the placement or the shape that the path seems to hold. */
void spec_hint_at_placement(const SpriteSpec *spec, Error *error);
