/* What there is to select in some levels, with counts. */
#pragma once

#include "select/tally.h"

/* To start an inventory, zero the tallies. */
void inventory_add(Tallies *inventory, const Scene *scene);
/*
 * Adds a line for each kind of label, with the most common first, such as "Layers: ground (28),
 * things (6)". The lines last as long as the inventory.
 */
void inventory_list(Tallies *inventory, Strings *lines);
