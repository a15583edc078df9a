#pragma once

#include <spritehit/spritehit.h>

/* The method that the query comes to for these two: never AUTO. Fails as spritehit_check does. */
SpritehitStatus sh_choose_method(const SpritehitSprite *a, const SpritehitSprite *b,
                                 const SpritehitQuery *query, SpritehitMethod *method);
