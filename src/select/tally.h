/* Counts of the words by which the things of some levels can be selected. */
#pragma once

#include "base/table.h"
#include "model/scene.h"

/* The first member of what is kept for each word. */
typedef struct Tally {
    const char *word; /* as it was first met */
    LabelKind label;
    bool is_cells; /* where cells are counted apart from other things */
    uint64_t count;
    size_t order; /* of first appearance */
} Tally;

/* To start an empty table, zero it and set the size of what is kept for each word. */
typedef struct Tallies {
    size_t item_size;
    LIST(Tally *) all;
    Table by_key;
    Bytes key;
    Arena arena;
} Tallies;

/* Letter case does not tell two words apart, as it does not in a selector. NULL if it was
 * not met. */
Tally *tallies_find(Tallies *tallies, LabelKind label, const char *word, bool is_cells);
/* The same, but a new word is added with a count of 0. */
Tally *tallies_add(Tallies *tallies, LabelKind label, const char *word, bool is_cells);
/* Puts the most common first. */
void tallies_sort(Tallies *tallies);
void tallies_free(Tallies *tallies);
