/* Finds a background that should have been transparent. */
#pragma once

#include "art/each_frame.h"

typedef struct Background {
    SpritehitMask *pixels; /* for the caller to free; NULL if there is none */
    Colour colour;
} Background;

/* It loads the file's colours, but only for a frame that is solid all round. False after
 * an error. */
bool find_background(const FrameVisit *visit, Background *background, Error *error);
