/* Gives each finding of a run an id of its own, which rests on what it is and on the walls round
 * it. */
#pragma once

#include "finding/identity.h"

/* To start, zero it. Use it only in a run's turn, since findings that look alike are told apart by
 * their order. */
typedef struct Ids {
    Table alike; /* from a digest to the number of findings that have had it */
    Table kept;  /* the ids of a baseline, each with whether a finding has taken it */
    Arena arena;
} Ids;

/* Keeps an id of the baseline from the findings that are not accepted. */
void ids_keep(Ids *ids, const char *id);
/* Gives the reported finding its id. `accepted_as` is the id that a baseline has for it, or "". */
void ids_give(Ids *ids, const Identity *identity, const char *accepted_as);
void ids_free(Ids *ids);
