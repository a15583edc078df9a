/* The pixel rule: which world pixels a sprite covers, one bounded column at a time. */
#pragma once

#include "core/sprite.h"

/* As sh_column_keep_covered. */
void sh_column_keep(ShColumn *column, const ShSprite *sprite);

/* Its pixels within the window, which the bitmap starts at. False without memory. */
bool sh_draw(const ShSprite *sprite, SpritehitRect window, ShBitmap *bitmap);
