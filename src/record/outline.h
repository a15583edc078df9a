/* A hit box for one frame. */
#pragma once

#include "record/frame.h"

typedef enum HitBox {
    HIT_BOX_POLYGON,
    HIT_BOX_HULL,
    HIT_BOX_RECT,
    HIT_BOX_CIRCLE,
    HIT_BOX_COUNT
} HitBox;

extern const char *const HIT_BOX_NAMES[HIT_BOX_COUNT];

typedef struct OutlineRecord {
    FrameRecord common;
    const SpritehitOutline *drawn; /* in the frame's coordinates; a circle as many points */
    const char *json, *typed;      /* its shapes as a scene takes them, and as a command does */
    uint64_t solid;
    double extra;
} OutlineRecord;
