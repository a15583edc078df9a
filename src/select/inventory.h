/* What there is to select in some levels, with counts. */
#pragma once

#include "base/table.h"
#include "model/scene.h"
#include "run/run.h"

/* A selector that takes something. */
typedef struct Tally {
    const char *selector;
    LabelKind kind;
    uint64_t sprites;
    size_t order;      /* of first appearance */
    struct Tally *key; /* for a property: the tally of KEY=* */
    size_t values;     /* in that one: how many the key has */
} Tally;

/* To start one, zero it. */
typedef struct Inventory {
    LIST(Tally *) tallies;
    Table by_selector;
    Arena arena;
} Inventory;

void inventory_add(Inventory *inventory, const Scene *scene);
/* A note for each kind of label, with the most common first: "Layers: ground (28), things (6)". */
void inventory_tell(Inventory *inventory, Run *run);
void inventory_free(Inventory *inventory);
