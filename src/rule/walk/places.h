/* Where a rule's body can be in a level. Rules with the same body, walls and starts share one. */
#pragma once

#include "core/walk/contacts.h"
#include "core/walk/regions.h"
#include "rule/rule_check.h"

/* Places are whole-pixel moves of the body from 0,0. It lasts as long as its stage. */
typedef struct Walk {
    StageGuest guest;
    ShArea body;
    SpritehitRect body_box;
    SpritehitRect range; /* round all the places that matter, within the bounds or not */
    ShArea in_bounds, blocked;
    SpritehitRegions regions; /* of the places within the bounds that no wall blocks */
    ShArea on_starts;         /* where the body starts, and where it is blocked on a start */
    SpriteIds cramped;        /* the first sprite of each start that leaves it no room */
    bool *is_reached;         /* for each region */
    ShArea reached;           /* those regions, once a rule has asked for them */
    bool knows_reached;
    const struct Sketch *sketch; /* of those, once a finding has one */
} Walk;

/* With `beyond_bounds`, the range holds all of `a` too. NULL after an error, which it reports. */
Walk *walk_for(RuleCheck *check, bool beyond_bounds);

/* Fills an empty area with the places in range at which the body shares a pixel with the selection.
 */
SpritehitStatus walk_contacts(const Walk *walk, const Stage *stage, const Selection *selection,
                              ShArea *places);
/* The same for a few sprites, and whatever the range. */
SpritehitStatus walk_contacts_of(const Walk *walk, const Stage *stage, const SpriteIds *sprites,
                                 ShArea *places);

/* Whether the body, at one of these places, overlaps or shares a side with what it has those
 * contacts with. */
SpritehitStatus walk_touches(const ShArea *places, const ShArea *contacts, bool *touches);
/* For each region, in the stage's memory: whether it holds one of these places. */
bool *regions_holding(Stage *stage, const SpritehitRegions *regions, const ShArea *places);
/* For each region: whether the body starts in it. With no `from`, that is the largest within the
 * bounds. */
bool *regions_with_a_start(const RuleCheck *check, const Walk *walk,
                           const SpritehitRegions *regions);
SpritehitStatus walk_find_reached(Walk *walk);

/* Reports a failure of the library as an error of the rule. */
void walk_fail(const RuleCheck *check, SpritehitStatus status);
