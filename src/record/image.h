/* What is solid in one frame. */
#pragma once

#include "record/frame.h"

enum { CONTENT_KINDS = 3 };

typedef struct ImageRecord {
    FrameRecord common;
    uint64_t solid, faint;
    SpritehitRect bounds;
    const SpritehitVector *pivot; /* in pixels of the frame; or NULL */
    const char
        *guessed_grid; /* for the last record of a file whose cells were guessed; else NULL */
    /* The file's tags, layers and slices as JSON, each or NULL; for the last of its records. */
    const char *contents[CONTENT_KINDS];
} ImageRecord;
