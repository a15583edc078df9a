/* Pixels of one frame that will collide where nobody sees art. */
#pragma once

#include "record/frame.h"

/* In the order in which they are reported. */
typedef enum Flaw { FLAW_EMPTY, FLAW_HALO, FLAW_STRAY, FLAW_BLEED, FLAW_COUNT } Flaw;

extern const char *const FLAW_NAMES[FLAW_COUNT];

typedef struct LintRecord {
    FrameRecord common;
    Flaw flaw;
    SpritehitSprite pixels; /* those at fault */
} LintRecord;

/* "frame 3: ", or nothing for a flaw of the whole file. The record's place names the file. */
Say lint_say_frame;
