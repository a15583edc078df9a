/* What is wrong with one frame of art, or with its whole file. */
#pragma once

#include "model/art.h"
#include "record/frame.h"

typedef struct LintRecord {
    FrameRecord common;
    Flaw flaw;
    SpritehitSprite pixels; /* those at fault; none for a flaw of the file */
    const char *words;      /* the sentence of a flaw that has no fixed one; else NULL */
    const char *known_as;   /* the name of its file, wherever the run starts */
    const Slicing *cells;   /* into which the file was cut */
} LintRecord;

/* "frame 3: ", or nothing for a flaw of the whole file. The record's place names the file. */
Say lint_say_frame;
