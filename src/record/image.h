/* What is solid in one frame. */
#pragma once

#include "record/record.h"

/* One frame, before it is placed. Its sprite stands so that the declared box starts at 0,0. */
typedef struct FrameView {
    ReportedSprite sprite;
    int64_t w, h;
    const SpritehitMask *mask, *firm; /* NULL for a shape; they start at the sprite's box */
} FrameView;

enum { CONTENT_KINDS = 3 };

typedef struct ImageRecord {
    Record record;
    const FrameView *frame;
    uint64_t solid, faint;
    SpritehitRect bounds;
    /* The file's tags, layers and slices as JSON, each or NULL; for the last of its records. */
    const char *contents[CONTENT_KINDS];
} ImageRecord;

/* `source` and `frame`. */
void add_frame_view(Values *values, const FrameView *frame);
