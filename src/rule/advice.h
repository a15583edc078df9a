/* The moves that would mend a finding, and whether one is short enough for a tolerance. */
#pragma once

#include "rule/search.h"

/* Whether the rule's tolerance excuses this collision. If so, the record gets the move as
 * its push. */
bool tolerance_excuses(Search *search, FrameRef b, PairRecord *record);

/* Gives a collision the push that frees its thing, never a cell, from all of the other side. */
SpritehitStatus advise_push(Search *search, FrameRef b, PairRecord *record);
/* These two set a move that frees the whole thing of the search's present frame: one within the
 * tolerance, or the best. */
bool can_move_clear(Search *search, SpritehitPixel *move);
bool advise_move(Search *search, SpritehitPixel *move);
