#include "core/group.h"

#include <stdlib.h>

const ShSprite *sh_group_part(const ShSprite *sprite, uint32_t index, ShSprite *spare) {
    const ShSprite *part = &sh_group(sprite)->parts[index];
    SpritehitVector offset = sh_group_offset(sprite);
    if (offset.x == 0 && offset.y == 0)
        return part;
    *spare = *part;
    sh_move(spare, offset);
    return spare;
}

static uint32_t part_count(const ShSprite *sprite) {
    return sprite->figure.kind == SPRITEHIT_GROUP ? sh_group(sprite)->count : 1;
}

bool sh_part_of(const SpritehitSprite *sprite, size_t index, SpritehitSprite *part) {
    const ShSprite *whole = sh_sprite(sprite);
    ShSprite spare;
    if (index >= part_count(whole))
        return false;
    *(ShSprite *)part = whole->figure.kind == SPRITEHIT_GROUP
                            ? *sh_group_part(whole, (uint32_t)index, &spare)
                            : *whole;
    return true;
}

static ShExtent fill_extents(SpritehitGroup *group, ShRange range) {
    return group->extents[range.node] =
               range.count == 1 ? sh_sprite_world_extent(&group->parts[range.first])
                                : sh_extent_join(fill_extents(group, sh_range_half(range, 0)),
                                                 fill_extents(group, sh_range_half(range, 1)));
}

static void place_group(SpritehitGroup *group, ShSprite *sprite) {
    ShExtent all =
        group->count ? fill_extents(group, (ShRange){0, group->count, 1}) : (ShExtent){0};
    *sprite = (ShSprite){
        .figure = {SPRITEHIT_GROUP, all.x1 - all.x0, all.y1 - all.y0, .reserved_index = group},
        .to_world = {1, 0, 0, 1, all.x0, all.y0},
        .to_frame = SH_IDENTITY,
        .empty = true,
    };
    for (uint32_t i = 0; i < group->count; i++) {
        group->traits &= sh_traits(&group->parts[i]);
        sprite->empty = sprite->empty && group->parts[i].empty;
    }
    sh_find_pixels(sprite);
}

SpritehitGroup *spritehit_group_new(const SpritehitSprite *parts, size_t count,
                                    SpritehitSprite *sprite) {
    const size_t part_size = sizeof(ShSprite) + 4 * sizeof(ShExtent);
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++)
        total += part_count(sh_sprite(&parts[i]));
    bool fits = total < INT32_MAX / 2 && total < SIZE_MAX / 2 / part_size;
    SpritehitGroup *group = fits ? malloc(sizeof *group + (size_t)total * part_size) : NULL;
    if (!group)
        return NULL;
    *group = (SpritehitGroup){.traits = ~0U, .extents = (ShExtent *)(group->parts + total)};
    SpritehitSprite part;
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; sh_part_of(&parts[i], j, &part); j++)
            group->parts[group->count++] = *sh_sprite(&part);
    place_group(group, (ShSprite *)sprite);
    return group;
}

void spritehit_group_free(SpritehitGroup *group) {
    free(group);
}
