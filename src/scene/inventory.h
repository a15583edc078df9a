/* What there is to select in some levels, with counts. */
#pragma once

#include "base/table.h"
#include "read/scene.h"

/* A selector that takes something. */
typedef struct Tally {
    const char *selector;
    LabelKind kind;
    uint64_t sprites;
} Tally;

/* To start one, zero it. */
typedef struct Inventory {
    LIST(Tally *) tallies; /* in order of first appearance */
    Table by_selector;
    Arena arena;
} Inventory;

void inventory_add(Inventory *inventory, const Scene *scene);
/* A line for each kind of label: "Layers: ground (28), things (6)". Each ends in a NUL. */
void say_inventory(Bytes *text, const Inventory *inventory);
void inventory_free(Inventory *inventory);
