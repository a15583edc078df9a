/* How a level editor draws a picture into a box. It needs the true size, so it is applied late. */
#pragma once

#include <spritehit/spritehit.h>

typedef struct Fit {
    SpritehitVector box;       /* a side of 0 is the picture's own */
    SpritehitVector alignment; /* the point of the box at 0,0, in fractions */
    SpritehitVector offset;    /* in the picture's pixels */
    bool keeps_aspect, flip_x, flip_y;
    double rotate;    /* about its centre, after the flips */
    bool box_swapped; /* the box turns a quarter with it, and keeps its bottom-left corner */
} Fit;

/* Sets all of the placement but its matrix. */
void fit_apply(const Fit *fit, const SpritehitFigure *picture, SpritehitPlacement *placement);
