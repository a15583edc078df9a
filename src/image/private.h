/*
 * The masks that pictures must not show. The mark is kept by the mask's address, since a mask is
 * all that is left of an asset once its sprite has joined a group. Any thread may ask.
 */
#pragma once

#include <spritehit/spritehit.h>
#include <stdbool.h>

/* Take the mark off before the mask is freed. */
void mask_set_private(const SpritehitMask *mask, bool is_private);
bool mask_is_private(const SpritehitMask *mask);
bool any_mask_is_private(void);
