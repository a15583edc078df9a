/* Tries selectors and rules on a game, with the same code that will check it. */
#pragma once

#include "init/game.h"

/* What a selector takes, over all the levels. Parts of levels are left out. */
typedef struct Probe {
    uint64_t sprites;
    bool is_everywhere;
} Probe;

const Probe *probe(Game *game, const char *selector);
/* Adds a term to the selector, but only if that makes a difference in this game. */
const char *narrowed(Game *game, const char *selector, const char *term);
/* The same with terms that leave out the kinds of cell, or of object, that are walls. */
const char *without_walls(Game *game, const char *selector, bool are_cells);
/* What the selector takes in one level, ready to be placed. NULL after an error. */
const Selection *select_in(Game *game, GameLevel *level, const char *selector, Error *error);

/* Where a trial runs, and who else hears of what it finds. All zero is everywhere, and nobody. */
typedef struct Scope {
    const Kind *kind; /* only the levels that have this kind */
    bool needs_walls; /* only those that have walls */
    bool gives_up;    /* it stops once more than a quarter of the kind have failed */
    void *context;
    void (*failure)(void *context, const Stage *stage, const Finding *finding);
    void (*error)(void *context, GameLevel *level, const char *message);
} Scope;

/* Sets the draft's `optional` and its evidence. It stops at an error unless the scope hears those.
 */
const Evidence *try_draft(Game *game, Draft *draft, Scope scope);

/* Whether at least nine in ten of its things pass, and it had no error. */
bool nearly_all_pass(const Evidence *evidence);
bool most_levels_pass(const Evidence *evidence);
