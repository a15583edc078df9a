#pragma once

#include "core/sprite.h"

/*
 * The method that the query comes to for two sprites that both have these traits: never AUTO.
 * Fails as spritehit_check does.
 */
SpritehitStatus sh_choose_method(unsigned traits, const SpritehitQuery *query,
                                 SpritehitMethod *method);

/* As spritehit_check. */
SpritehitStatus sh_check(const ShSprite *a, const ShSprite *b, const SpritehitQuery *query,
                         SpritehitResult *result);
