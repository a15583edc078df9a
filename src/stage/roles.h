/* What the roles of a game select in one level. */
#pragma once

#include "stage/selection.h"

/* The role that a selector such as "role:walls" stands for, or -1 if it is another selector. */
int role_named(const char *selector);
/* The selector for a role. It lasts for the whole run. */
Names role_selector(Role role);
/* Fills in a choice that is all zero. Errors give their place. */
bool role_choose(Stage *stage, Role role, Chosen *chosen, Error *error);
/* What the role takes, ready to be placed. */
Selection *stage_select_role(Stage *stage, Role role);
/* Whether the project file names the entry, or a thing that it lies within, for this role. */
bool stage_has_role(Stage *stage, Role role, uint32_t entry);

/* False if some wall could not be read, so that the body seems to get further than it can. */
bool walls_are_whole(Stage *stage);

/* Whether a thing with this many pixels in its box marks a stretch of the level, as a
 * trigger does. */
bool thing_is_a_zone(const Stage *stage, uint32_t thing, const SpriteIds *parts, ShExtent box);
/* Whether it is one of those that a designer placed: no cell, no container, and no part
 * of another. */
bool thing_is_placed(const Scene *scene, uint32_t thing);
