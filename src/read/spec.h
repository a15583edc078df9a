/* A sprite as it was asked for. Every way of naming one ends in this struct. */
#pragma once

#include "base/input.h"

#include <spritehit/spritehit.h>

/* In the order in which they apply. */
typedef enum Key {
    KEY_THRESHOLD,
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

/* What only a scene or a map says of a sprite. */
typedef struct SceneTerms {
    const SpritehitWaypoint *waypoints;
    size_t waypoint_count;
    int32_t start, end;
    const struct TileFit *tile; /* sizes and turns it as Tiled does, in place of those keys */
    const char *refusal;        /* why no rule may select it */
} SceneTerms;

typedef struct SpriteSpec {
    const char *label; /* its name, else the sprite as typed */
    const char *path;  /* NULL for a shape, and for an image that is refused */
    const char *frame; /* NULL for all */
    const SpritehitFigure *shape;
    const SceneTerms *terms; /* or NULL */
    InputAccess access;

    unsigned given; /* a bit for each key */
    bool named, positioned, on_pivot;
    uint8_t threshold, key_colour[3];
    int32_t cell_w, cell_h, margin, spacing;
    int32_t crop_x, crop_y, crop_w, crop_h;
    SpritehitPlacement placement;
    SpritehitVector velocity, accel;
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

void spec_set_shape(SpriteSpec *spec, Arena *arena, SpritehitFigure shape);
/* Parts FILE#FRAME, unless the whole of it names a file. */
void spec_set_file(SpriteSpec *spec, const SpecSource *source, const char *text);

/* Refuses what cannot go together. */
bool spec_validate(const SpriteSpec *spec, Error *error);
bool spec_moves(const SpriteSpec *spec);

/* The placement of one of its frames. `pivot` is the atlas's, or NULL. */
bool spec_placement(const SpriteSpec *spec, const SpritehitFigure *figure,
                    const SpritehitVector *pivot, SpritehitPlacement *placement, Error *error);

/* SOURCE[#FRAME][@X,Y[,KEY=VALUE]...]. The text is borrowed as the label. */
bool spec_parse(SpriteSpec *spec, const SpecSource *source, const char *text, Error *error);
/* Explains, after "no such file", why an @ in the path was not taken for a placement. */
void spec_hint_at_placement(const SpriteSpec *spec, Error *error);
