/* What a finding tells its reader to do. */
#pragma once

#include "record/record.h"

/*
 * Whether the move is short enough to advise: along each axis, no longer than a cell of the level
 * or than the sprite itself. A longer one would take it to a place that nobody meant.
 */
bool is_a_nudge(const Record *record, const ReportedSprite *sprite, SpritehitPixel move);

/* "up 3 px and left 2 px". */
void say_move(Bytes *text, SpritehitPixel move);
/* Ends a sentence with the record's own advice, or else with the move if that is a nudge. Returns
 * whether it said anything. */
bool say_advice(Bytes *text, const Record *record, const ReportedSprite *sprite,
                SpritehitPixel move);
