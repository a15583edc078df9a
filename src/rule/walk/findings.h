/* What the kinds of rule that walk have in common. */
#pragma once

#include "record/fault.h"
#include "rule/walk/places.h"

/* Reports each start that has no room, unless a standard check does that. NULL if there is no walk
 * to go on with. */
Walk *walking_begin(RuleCheck *check, bool beyond_bounds);

/* Reports this sprite of `from`. A standard check takes only those of its `a`. */
void report_start(const RuleCheck *check, SpriteId id, FaultRecord miss);
/* Reports the starts that have no room or no ground. */
void report_bad_starts(const RuleCheck *check, Walk *walk);
/* Shades these places in pictures, or with NULL those that the walk reaches. It lasts as long as
 * the stage. */
const Sketch *walk_sketch(Stage *stage, Walk *walk, const ShArea *reached);

/* Draws a way between two places of the area. Up a slope, whose steps meet only at corners, that is
 * a straight line. */
void draw_way_within(Painter *painter, const Walk *walk, const ShArea *area, SpritehitPixel from,
                     SpritehitPixel to);
/* For a walk with a jump: draws how the body gets from its start to this place. */
void draw_route(Painter *painter, const Walk *walk, SpritehitPixel end);

/* For each region, in the stage's memory: where the corner of the body's box can be. */
const Places *places_of_regions(Stage *stage, const Walk *walk, const SpritehitRegions *regions);
/* Reports a pocket or a leak, whose fault has its places. */
void report_places(const RuleCheck *check, const Walk *walk, SpritehitRect box, FaultRecord fault);
