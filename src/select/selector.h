/* Which things of a scene one selector names, and which of their parts it takes. */
#pragma once

#include "select/term.h"

typedef struct Chosen {
    Aspect aspect;
    SpriteSet parts; /* those that the scene holds of that aspect */
    SpriteSet leads; /* of the things that it names, whether or not they have such a part */
    bool is_only_a_star, names_an_empty_layer;
} Chosen;

/* In a file that is a part of levels, the root is the thing. Free the result after a failure too.
 */
bool selector_choose(LabelIndex *index, const char *text, bool root_is_the_thing, Chosen *chosen,
                     Error *error);
void chosen_free(Chosen *chosen);

/* For a selector that takes nothing: adds what was perhaps meant. */
void selector_suggest(LabelIndex *index, const char *text, Error *error);
