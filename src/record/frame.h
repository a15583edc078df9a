/* What the records about one frame of art share. */
#pragma once

#include "record/sprite.h"

/* One frame, before it is placed. Its sprite stands so that the declared box starts at 0,0. */
typedef struct FrameView {
    ReportedSprite sprite;
    int64_t w, h;
    const SpritehitMask *mask, *firm; /* NULL for a shape; they start at the sprite's box */
} FrameView;

/* The first member of each such kind's own struct. */
typedef struct FrameRecord {
    Record record;
    const FrameView *frame;
} FrameRecord;

static inline const FrameView *frame_of(const Record *record) {
    return ((const FrameRecord *)record)->frame;
}

/* `source` and `frame`. */
void add_frame_view(Values *values, const FrameView *frame);
Say frame_say_subject, frame_say_caption;
/* Its box and its art, with this much room round them. */
Panel frame_depict(const FrameView *frame, int64_t margin, int w, int h);
