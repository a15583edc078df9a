/* What the records about one frame of art share. */
#pragma once

#include "record/sprite.h"

/* One frame, before it is placed. Its sprite stands so that the declared box starts at 0,0. */
typedef struct FrameView {
    ReportedSprite sprite;
    int64_t w, h;
    const SpritehitMask *mask, *firm; /* NULL for a shape; they start at the sprite's box */
    ShCut cut;                        /* by which they were taken from their sheet */
    bool is_private;                  /* no picture may show it */
    bool is_cut_out;                  /* the sheet holds more, or holds it otherwise */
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
Focus frame_focus(const Record *record);
/* Draws its box and its art. */
void frame_draw(Painter *painter, const FrameView *frame, bool has_colours);
