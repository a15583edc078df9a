/* Where a rule's body can be in a level. Rules with the same body, walls and starts share one. */
#pragma once

#include "core/walk/contacts.h"
#include "core/walk/regions.h"
#include "rule/body.h"
#include "stage/roles.h"

/* The first sprite of a start that has room, and where the body starts on it. */
typedef struct Start {
    SpriteId sprite;
    ShArea places;
} Start;

/* Places are whole-pixel moves of the body from 0,0. It lasts as long as its stage. */
typedef struct Walk {
    StageGuest guest;
    ShArea body;
    SpritehitRect body_box;
    SpritehitRect range; /* round all the places that matter, within the bounds or not */
    ShArea in_bounds, blocked;
    ShArea in_walls, on_hazards; /* the two parts of `blocked`, if there are any hazards */
    LIST(Start) starts;
    struct Leaps *leaps;      /* NULL without a jump */
    SpritehitRegions regions; /* of the places within the bounds that no wall blocks */
    ShArea on_starts;         /* where the body starts, and where it is blocked on a start */
    SpriteIds cramped;        /* the first sprite of each start that leaves it no room */
    bool *is_reached;         /* for each region */
    ShArea reached; /* those regions, or with a jump what that gets to, once a rule has asked */
    bool knows_reached;
    const bool *has_an_exit;     /* for each region, once a door has led here */
    const struct Sketch *sketch; /* of the reached ones, once a finding has one */
} Walk;

/* With `beyond_bounds`, the range holds all of `a` too. NULL after an error, which it reports. */
Walk *walk_for(RuleCheck *check, bool beyond_bounds);
SpritehitStatus walk_find_reached(Walk *walk);
/* Reports a failure of the library as an error of the rule. */
void walk_fail(const RuleCheck *check, SpritehitStatus status);

/*
 * Each of these fills an empty area. See contacts.c.
 */
/* The places in range at which the body shares a pixel with the selection, but for these sorted
 * loose entries. */
SpritehitStatus walk_contacts_without(const Walk *walk, const Stage *stage,
                                      const Selection *selection, const Indices *left_out,
                                      ShArea *places);
SpritehitStatus walk_contacts(const Walk *walk, const Stage *stage, const Selection *selection,
                              ShArea *places);
/* The same for a few sprites, and whatever the range. */
SpritehitStatus walk_contacts_of(const Walk *walk, const Stage *stage, const SpriteIds *sprites,
                                 ShArea *places);
/* Where the body overlaps those sprites, or shares a side with one. */
SpritehitStatus walk_touches_of(const ShArea *contacts, ShArea *places);
/* The pixels themselves. A line covers every pixel that it runs through. */
SpritehitStatus pixels_of_selection(const Stage *stage, const Selection *selection,
                                    SpritehitRect clip, ShArea *pixels);
SpritehitStatus pixels_of_sprites(const Stage *stage, const SpriteIds *sprites, ShArea *pixels);

/*
 * These are about where the body begins. See starts.c.
 */
/* Fills an empty area with where the body starts on this thing. It has no room unless one of those
 * places is free. */
SpritehitStatus walk_places_on_start(const Walk *walk, const Body *start, ShArea *places);
/* Where a stand-in would be placed on the start: a sprite covers the pixels whose centres
 * it holds. */
SpritehitRect place_on_anchor(const Body *start);
/* Sets `on_starts` and `cramped`. */
SpritehitStatus walk_find_starts(Walk *walk, const RuleCheck *check);
/* The regions that hold any of these places. The caller frees the list. */
Indices regions_met(const SpritehitRegions *regions, const ShArea *places);
/* The same as a flag for each region, in the stage's memory. */
bool *regions_holding(Stage *stage, const SpritehitRegions *regions, const ShArea *places);
/* The region that holds most of these places. There must be one. */
uint32_t largest_region(const SpritehitRegions *regions, const ShArea *places);
/* For each region: whether the body starts in it. */
bool *regions_with_a_start(const RuleCheck *check, const Walk *walk,
                           const SpritehitRegions *regions);

/*
 * These are about a game's levels. See floor.c.
 */
bool region_touches_the_edge(Stage *stage, const Walk *walk, const ShRegion *region);
/* For each region, in the stage's memory: whether a tile is drawn where the body can be. */
const bool *regions_with_tiles(Stage *stage, const Walk *walk, const SpritehitRegions *regions);
/* The text that the faults of several checks share if they are about one region that is cut off. */
const char *mistake_of_cutting_off(Stage *stage, const ShRegion *region);
