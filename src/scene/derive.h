/* Parts that no file holds, and that a stage makes for a thing when a rule asks for them. */
#pragma once

#include "scene/stage.h"
#include "scene/term.h"

/* What to make of each thing. */
typedef struct Form {
    Aspect aspect;
} Form;

/* Adds that part of each of the things with these leads, unsorted. Errors give their place. */
bool derive_parts(Stage *stage, const Form *form, const SpriteSet *leads, SpriteSet *parts,
                  Error *error);
