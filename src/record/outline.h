/* A hit box for one frame. */
#pragma once

#include "read/asset_ref.h"
#include "record/frame.h"

typedef enum HitBox {
    HIT_BOX_POLYGON,
    HIT_BOX_HULL,
    HIT_BOX_RECT,
    HIT_BOX_CIRCLE,
    HIT_BOX_COUNT
} HitBox;

extern const char *const HIT_BOX_NAMES[HIT_BOX_COUNT];

/* What a tile of Tiled's needs to show the frames that a hit box is for. */
typedef struct Tiling {
    const Sheet *image;
    Slicing grid;
    uint32_t first, count; /* of the cells */
    bool is_the_only_image;
} Tiling;

/* Its coordinates are the frame's, after its origin, flip and scale. */
typedef struct OutlineRecord {
    FrameRecord common;
    HitBox kind;
    const SpritehitOutline *shapes; /* a rectangle as four corners, and a circle as many */
    SpritehitVector centre;
    double radius;
    const char *json, *typed; /* its shapes as a scene takes them, and as a command does */
    double solid, extra;
    bool is_a_union;
    Tiling tiling;
} OutlineRecord;
