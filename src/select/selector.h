/* Which things of a scene one selector names, and which of their parts it takes. */
#pragma once

#include "select/term.h"

typedef struct Chosen {
    Aspect aspect;
    SpriteSet parts; /* those that the scene holds of that aspect */
    SpriteSet leads; /* of the things that it names, whether or not they have such a part */
    bool is_only_a_star, names_an_empty_layer;
} Chosen;

/* In a file that is a part of levels, the root is the thing. Free the result after a
 * failure too. */
bool selector_choose(LabelIndex *index, const char *text, bool root_is_the_thing, Chosen *chosen,
                     Error *error);
/* Its parts, or else its things, unless a prefix asks for a part that those lack. */
const SpriteSet *chosen_sprites(const Chosen *chosen);
void chosen_free(Chosen *chosen);

/* What a list of selectors names. It is found without loading any art. */
typedef struct Named {
    SpriteSet parts, leads;
} Named;

/* A selector that is not valid names nothing here. */
Named selectors_name(LabelIndex *index, Names selectors, bool root_is_the_thing);
/* Whether the sprite, which may be a derived one, is named itself or lies within a thing
 * that is. */
bool named_holds(const Named *named, const Scene *scene, SpriteId id);
/* The same for all the sprites of an entry. */
bool named_holds_entry(const Named *named, const Scene *scene, uint32_t entry);
void named_free(Named *named);
/* How many sprites they choose. An empty layer is none. */
uint64_t selectors_count(LabelIndex *index, Names selectors);

/* For a selector that takes nothing: adds what was perhaps meant. */
void selector_suggest(LabelIndex *index, const char *text, Error *error);
