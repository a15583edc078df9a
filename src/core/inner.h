/* What the command uses of the library beyond its public header. None of it is exported. */
#pragma once

#include "core/bitmap.h"
#include "core/bits.h"
#include "core/cut.h"
#include "core/matrix.h"
#include "core/rect.h"

/* The kernels that this processor runs, from the plain one to the fastest; then NULL. */
const char *sh_runnable_kernel_name(size_t index);

size_t sh_mask_bytes(const SpritehitMask *mask);

enum { SH_MASK_KEY_SIZE = 36 };

/* For a small mask: words that only an equal mask shares, and their number. Else 0. */
size_t sh_mask_key(const SpritehitMask *mask, uint32_t key[SH_MASK_KEY_SIZE]);

/* Its box in real numbers. */
ShExtent sh_world_extent(const SpritehitSprite *sprite);
bool sh_extent_within_reach(ShExtent box);
/* Whether the shape method takes it. */
bool sh_is_shape(const SpritehitSprite *sprite);
/* The point of the frame in which a pixel's sample point falls. */
SpritehitVector sh_frame_point(const SpritehitSprite *sprite, int64_t x, int64_t y);
