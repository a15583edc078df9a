/* The walls round a finding, by which it is known again when its level is renamed or shifted. */
#pragma once

#include "stage/selection.h"

/* The level that a finding lies in, and what counts as its walls. All zero if it lies in none. */
typedef struct Site {
    Stage *stage;
    Names walls;
    bool compares_likes; /* both sides of its rule select the same, and so are no walls */
} Site;

/* A bit for each of seven by seven points, which are one cell apart. */
typedef struct Surroundings {
    uint64_t walls; /* a point beyond the level counts as one */
    uint64_t beyond;
} Surroundings;

Surroundings surroundings_at(const Site *site, SpritehitVector spot);
/* They may differ where one of them lies beyond its level, since a level can grow. */
bool surroundings_agree(Surroundings a, Surroundings b);
/* A digest of the walls far round the spot. While it stays the same, the level has not shifted. */
uint32_t wide_surroundings_at(const Site *site, SpritehitVector spot);

double site_cell_size(const Site *site);
SpritehitVector site_middle(const Site *site);
