#include "core/pixels.h"

#include "core/bits.h"
#include "core/draw.h"
#include "core/kernels/kernels.h"
#include "core/rect.h"

/* The cheaper one goes first, since the second is drawn only where the first is solid. */
static ShColumnSum keep_both(ShColumn *column, const ShSprite *a, const ShSprite *b) {
    sh_column_keep(column, b->only_moved ? b : a);
    sh_column_keep(column, b->only_moved ? a : b);
    return sh_kernels()->sum_column(column->words, (int)column->area.h);
}

bool sh_pixels_overlap(const ShSprite *a, const ShSprite *b) {
    if (a->only_moved && b->only_moved)
        return sh_kernels()->overlap(a->figure.mask, b->figure.mask, b->solid.x - a->solid.x,
                                     b->solid.y - a->solid.y);
    SpritehitRect area = sh_rect_meet(a->solid, b->solid);
    ShColumn column;
    for (column.area.w = 0; sh_column_next(&column, area);)
        if (keep_both(&column, a, b).any)
            return true;
    return false;
}

static void add_column(ShTally *tally, const ShColumn *column, ShColumnSum sum) {
    int64_t top = 0;
    int64_t bottom = column->area.h - 1;
    while (!column->words[top])
        top++;
    while (!column->words[bottom])
        bottom--;
    int64_t x = column->area.x;
    int64_t y = column->area.y;
    /* Columns come from the left, so a tie stays with the earlier one. */
    if (!tally->count || y + top < tally->first.y)
        tally->first = (SpritehitPixel){x + sh_first_bit(column->words[top]), y + top};
    tally->bounds =
        sh_rect_join(tally->bounds, sh_rect_between(x + sh_first_bit(sum.any), y + top,
                                                    x + sh_last_bit(sum.any) + 1, y + bottom + 1));
    tally->count += sum.count;
}

ShTally sh_pixels_shared(const ShSprite *a, const ShSprite *b) {
    ShTally tally = {0};
    if (a->only_moved && b->only_moved && !sh_pixels_overlap(a, b))
        return tally;
    SpritehitRect area = sh_rect_meet(a->solid, b->solid);
    ShColumn column;
    for (column.area.w = 0; sh_column_next(&column, area);) {
        ShColumnSum sum = keep_both(&column, a, b);
        if (sum.any)
            add_column(&tally, &column, sum);
    }
    return tally;
}

/* The sum of the places of its set bits. */
static int64_t sum_of_places(uint64_t word) {
    static const uint64_t WITH_BIT[] = {0xaaaaaaaaaaaaaaaa, 0xcccccccccccccccc, 0xf0f0f0f0f0f0f0f0,
                                        0xff00ff00ff00ff00, 0xffff0000ffff0000, 0xffffffff00000000};
    int64_t sum = 0;
    for (int bit = 0; word && bit < 6; bit++)
        sum += (int64_t)sh_bit_count(word & WITH_BIT[bit]) << bit;
    return sum;
}

static double shared_after(const ShSprite *a, const ShSprite *b, double x, double y) {
    ShSprite moved = *a;
    sh_move(&moved, (SpritehitVector){x, y});
    return (double)sh_pixels_shared(&moved, b).count;
}

void sh_pixels_contact(const ShSprite *a, const ShSprite *b, SpritehitResult *result) {
    SpritehitRect area = result->bounds;
    SpritehitPixel sum = {0};
    ShColumn column;
    for (column.area.w = 0; sh_column_next(&column, area);) {
        keep_both(&column, a, b);
        for (int64_t row = 0; row < column.area.h; row++) {
            int64_t count = sh_bit_count(column.words[row]);
            sum.x += count * (column.area.x - area.x) + sum_of_places(column.words[row]);
            sum.y += count * (column.area.y - area.y + row);
        }
    }
    result->has_centroid = true;
    result->centroid =
        (SpritehitVector){(double)area.x + 0.5 + (double)sum.x / (double)result->pixels,
                          (double)area.y + 0.5 + (double)sum.y / (double)result->pixels};
    SpritehitVector slope = {shared_after(a, b, -1, 0) - shared_after(a, b, 1, 0),
                             shared_after(a, b, 0, -1) - shared_after(a, b, 0, 1)};
    result->has_normal = slope.x != 0 || slope.y != 0;
    result->normal = result->has_normal ? sh_times(slope, 1 / sh_length(slope)) : slope;
}

SpritehitStatus sh_pixels_covered(const ShSprite *sprite, uint64_t *count) {
    *count = sprite->only_moved ? sprite->figure.mask->count : 0;
    if (sprite->only_moved)
        return SPRITEHIT_OK;
    if (sh_rect_area(sprite->solid) > SPRITEHIT_MAX_SCANNED)
        return SPRITEHIT_REGION_TOO_LARGE;
    ShColumn column;
    for (column.area.w = 0; sh_column_next(&column, sprite->solid);) {
        sh_column_keep(&column, sprite);
        *count += sh_kernels()->sum_column(column.words, (int)column.area.h).count;
    }
    return SPRITEHIT_OK;
}
