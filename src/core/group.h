/* Several sprites as one. The group's own position is how far they have all been moved. */
#pragma once

#include "core/sprite.h"

struct SpritehitGroup {
    uint32_t count;
    unsigned traits;
    ShExtent *extents; /* round the boxes of each range of parts */
    ShSprite parts[];  /* none is a group */
};

static inline const SpritehitGroup *sh_group(const ShSprite *sprite) {
    return sprite->figure.reserved_index;
}

static inline SpritehitVector sh_group_offset(const ShSprite *sprite) {
    return (SpritehitVector){(double)sprite->whole.x + sprite->fraction.x,
                             (double)sprite->whole.y + sprite->fraction.y};
}

/* Where the group has moved it. It may be made in `spare`. */
const ShSprite *sh_group_part(const ShSprite *sprite, uint32_t index, ShSprite *spare);
