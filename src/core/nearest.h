/* How near two sprites' pixels are: in space for the gap, and in time for a slide. */
#pragma once

#include "core/sprite.h"

/* Infinite when one covers nothing. */
SpritehitStatus sh_pixels_gap(const ShSprite *a, const ShSprite *b, double *gap);

/* Whether the gap is below `limit`. Looks no further than that. */
SpritehitStatus sh_pixels_nearer_than(const ShSprite *a, const ShSprite *b, double limit,
                                      bool *nearer);

/* When `a`, sliding by whole pixels, begins to overlap `b`; else SH_NO_CONTACT. */
SpritehitStatus sh_pixels_contact(const ShSprite *a, const ShSprite *b, SpritehitVector slide,
                                  double *time);
