/* The pixel rule: which world pixels a sprite covers, one bounded column at a time. */
#pragma once

#include "core/sprite.h"

enum { SH_COLUMN_ROWS = 128 };

/* Up to 64 by SH_COLUMN_ROWS world pixels, a word for each row. */
typedef struct ShColumn {
    SpritehitRect area;
    uint64_t words[SH_COLUMN_ROWS];
} ShColumn;

/* Sets every pixel of the area, which must fit a column. */
void sh_column_fill(ShColumn *column, SpritehitRect area);

/*
 * Fills the column with the next part of `area`, left to right and then down; false after the
 * last. Start with column->area.w at 0.
 */
bool sh_column_next(ShColumn *column, SpritehitRect area);

/* Clears the pixels that the sprite does not cover. Only those that are set are drawn. */
void sh_column_keep(ShColumn *column, const ShSprite *sprite);
