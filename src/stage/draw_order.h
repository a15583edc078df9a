/* The order in which a level's editor or engine draws its sprites. */
#pragma once

#include "stage/stage.h"

/* From the hindmost to the foremost. */
void sort_for_drawing(const Stage *stage, SpriteIds *sprites);
