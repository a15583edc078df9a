/* Which sprites of a scene a rule's globs select. */
#pragma once

#include "base/table.h"
#include "read/scene.h"

/* Sprites in file order, with a test for membership. Choosing anew costs no more than it finds. */
typedef struct Troupe {
    Indices sprites;
    uint32_t *marks; /* one for each sprite of the scene */
    uint32_t mark;   /* changes with the sprites */

    Names globs;        /* that chose them */
    LIST(bool) matched; /* whether each of those selected something */
} Troupe;

static inline bool troupe_has(const Troupe *troupe, uint32_t sprite) {
    return troupe->marks[sprite] == troupe->mark;
}

/* The sprites from `first` up to, but not including, `end`. */
void troupe_choose_range(Troupe *troupe, const Scene *scene, uint32_t first, uint32_t end);
void troupe_free(Troupe *troupe);

/* All zero but for the scene is one that is not yet indexed. */
typedef struct Labels {
    const Scene *scene;
    Arena arena;
    Table by_name;
    struct Label *newest;
    uint32_t *first_of_entry, *next_of_entry; /* the sprites of each entry, as chains */
    Indices layer_starts;                     /* the first cell of each tile layer */
    Bytes name;
} Labels;

/*
 * Sets matched[i] if the i-th glob selects something, and leaves it alone otherwise. A troupe that
 * these globs chose last stays as it is, since a run of rules often shares one side.
 */
void labels_choose(Labels *labels, Names globs, Troupe *troupe, bool *matched);
void labels_suggest(const Labels *labels, const char *glob, Error *error);
void labels_free(Labels *labels);
