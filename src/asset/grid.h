/* Guesses the cells of a sheet: good cuts cross little art, and leave strips that look alike. */
#pragma once

#include "base/memory.h"
#include "image/image.h"

/* How well each cell size that divides a side would do, from 0 to 1. It is negative for one that
 * would not. */
typedef struct GridScores {
    LIST(double) of_axis[2]; /* by the size */
} GridScores;

/* Adds the scores of a sheet that has its firm mask to those of others of its size. */
void grid_scores_add(GridScores *sum, const Sheet *sheet, double weight);
void grid_scores_free(GridScores *scores);

/* Whether it could be cut at all. If not, no other sheet need be looked at. */
bool grid_is_possible(const GridScores *own);
/*
 * The size of a cell, or 0 by 0 if there is no clear answer. `others` has the mean scores of the
 * sheets of this size beside it.
 */
SpritehitPixel grid_choose(const Sheet *sheet, const GridScores *own, const GridScores *others);
