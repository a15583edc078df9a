/* Parts that no file holds, and that a stage makes for a thing when a rule asks for them. */
#pragma once

#include "select/term.h"
#include "stage/stage.h"

/* What to make of each thing: its point, its box, or with ASPECT_ART the stand-in of a rule. */
typedef struct Form {
    Aspect aspect;
    const Rule *rule;
} Form;

/* Adds that part of each thing with one of these leads that has one, unsorted. Errors give their
 * place. */
bool derive_parts(Stage *stage, const Form *form, const SpriteSet *leads, SpriteSet *parts,
                  Error *error);

/* Adds the parts by which each of these things is taken: see ASPECT_THING. Errors give
 * their place. */
bool choose_telling_parts(Stage *stage, const SpriteSet *leads, SpriteSet *parts, Error *error);
/* The loose entries of a thing, and of all within it, that have this aspect and a part to place. */
void list_parts_of(const Scene *scene, uint32_t thing, Aspect aspect, Indices *entries);
/* Adds a thing of the stage's own that is this rectangle, and returns its entry. */
uint32_t stage_add_rectangle(Stage *stage, SceneEntry entry, ShExtent box);
/* The same for where a door puts the player down. */
uint32_t stage_add_arrival(Stage *stage, SceneEntry entry, Arrival arrival);

/* The entry of level:bounds, which is found now if the file does not give it. False if it
 * is empty. */
bool stage_bounds(Stage *stage, uint32_t *entry);

/* The box round the rectangle that the file gives the level. False if it gives none. */
bool stage_own_bounds(Stage *stage, ShExtent *box);

/* Where the rule's stand-in goes on the thing: on its anchor, or on a point of its box. */
bool find_foothold(Stage *stage, const Rule *rule, const Thing *thing, SpritehitVector *at,
                   Error *error);
/* Makes the pixel that holds this point the only part of the entry. */
SpriteSpec *give_a_pixel(Stage *stage, SceneEntry *entry, SpritehitVector point);
/* The parts of the stand-in, with its 0,0 at this point. */
const SpriteSpec *stand_in_at(Stage *stage, const StandIn *stand_in, SpritehitVector at);
