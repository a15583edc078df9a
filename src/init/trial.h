/* Tries what has been guessed on the levels, with the same code that will check them. */
#pragma once

#include "init/study.h"
#include "stage/roles.h"

/* Is called on several threads. To write to anything but its level, it must await its turn. */
typedef void Examine(void *context, StudiedLevel *level, Stage *stage);

/* Gives it each level on a stage, as a level of this game. */
void examine_levels(Study *study, const Game *game, Examine *examine, void *context);
/* Whether the box of any sprite of the side has more than an edge in common with this one. */
bool side_lies_under(Selection *side, Stage *stage, ShExtent box);

typedef struct Trial {
    Score of[CHECK_COUNT];
    uint64_t levels, findings, errors;
} Trial;

/* Runs the checks that have a bit here, and notes in each level and thing how it fared. */
Trial try_checks(Study *study, const Game *game, unsigned checks);
/* The things of the kind that broke the check in the last trial, of those that it was tried on. */
Share kind_share_broken(const Kind *kind, CheckId check);
