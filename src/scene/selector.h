/* Which sprites of a scene one glob of a rule selects. */
#pragma once

#include "scene/label_index.h"

/* Both lists are sorted. */
typedef struct SpriteSet {
    Indices entries; /* with all their sprites */
    SpriteIds cells; /* that were picked one by one */
} SpriteSet;

bool sprite_set_has(const SpriteSet *set, const Scene *scene, SpriteId id);
void sprite_set_free(SpriteSet *set);

/* What the globs of one side of a rule have chosen so far. */
typedef struct Chosen {
    SpriteSet set;
    Indices
        named; /* the instances, and the root's labels, that a term asked for other than by `*` */
} Chosen;

/* Adds to it, unsorted. Fails if the glob cannot be parsed. */
bool selector_apply(LabelIndex *index, const char *glob, Chosen *chosen, Error *error);
/* Frees what the index holds for selectors. */
void selector_forget(LabelIndex *index);
/* For a glob that selects nothing: adds what was perhaps meant. */
void selector_suggest(LabelIndex *index, const char *glob, Error *error);
