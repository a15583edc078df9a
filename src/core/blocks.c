#include "core/blocks.h"

#include "core/bits.h"
#include "core/rect.h"

#include <assert.h>

enum { TILE = 64 };

static ShBlock block_of(SpritehitRect box) {
    return (ShBlock){
        .x = (int16_t)box.x, .y = (int16_t)box.y, .w = (int16_t)box.w, .h = (int16_t)box.h};
}

static SpritehitRect box_of(const ShBlock *block) {
    return (SpritehitRect){block->x, block->y, block->w, block->h};
}

static ShBlock tighten(const SpritehitMask *mask, SpritehitRect area) {
    int64_t left = area.x & -TILE;
    assert(area.x + area.w <= left + TILE);
    uint64_t across = sh_bits_between(area.x - left, area.x + area.w - left);
    const uint64_t *words = mask->bits + left / TILE * mask->pitch + area.y;
    int64_t top = 0;
    int64_t end = area.h;
    while (top < end && !(words[top] & across))
        top++;
    if (top == end)
        return (ShBlock){0};
    while (!(words[end - 1] & across))
        end--;
    uint64_t any = 0;
    uint64_t all = across;
    for (int64_t row = top; row < end; row++) {
        any |= words[row];
        all &= words[row];
    }
    any &= across;
    int first = sh_first_bit(any);
    int past = sh_last_bit(any) + 1;
    ShBlock block = block_of((SpritehitRect){left + first, area.y + top, past - first, end - top});
    block.full = all == sh_bits_between(first, past);
    block.rows_alike = all == any;
    return block;
}

static ShBlock build(SpritehitMask *mask, SpritehitRect area, int32_t *used) {
    if (area.w <= TILE && area.h <= TILE)
        return tighten(mask, area);
    SpritehitRect areas[2];
    sh_rect_halve(area, area.w > area.h, TILE, areas);
    ShBlock first = build(mask, areas[0], used);
    ShBlock second = build(mask, areas[1], used);
    if (!first.w || !second.w)
        return first.w ? first : second;
    ShBlock both = block_of(sh_rect_join(box_of(&first), box_of(&second)));
    both.full =
        first.full && second.full && both.w * both.h == first.w * first.h + second.w * second.h;
    both.halves = *used;
    mask->blocks[(*used)++] = first;
    mask->blocks[(*used)++] = second;
    return both;
}

size_t sh_blocks_needed(SpritehitRect bounds) {
    return (size_t)sh_max(2 * sh_words_for(bounds.w) * sh_words_for(bounds.h) - 1, 1);
}

void sh_blocks_build(SpritehitMask *mask) {
    mask->blocks[0] = build(mask, (SpritehitRect){0, 0, mask->w, mask->h}, &(int32_t){1});
}

void sh_block_split(const SpritehitMask *mask, const ShBlock *block, ShBlock halves[2]) {
    assert(block->w && !block->full);
    if (block->halves) {
        halves[0] = mask->blocks[block->halves];
        halves[1] = mask->blocks[block->halves + 1];
        return;
    }
    SpritehitRect areas[2];
    sh_rect_halve(box_of(block), block->rows_alike || block->w > block->h, 1, areas);
    halves[0] = tighten(mask, areas[0]);
    halves[1] = tighten(mask, areas[1]);
}
