#include "art/difference.h"

#include "core/draw.h"

static bool is_set(const ShBitmap *bitmap, int64_t x, int64_t y) {
    return sh_bitmap_row(bitmap, y)[x / 64] >> x % 64 & 1;
}

static uint64_t count_only_in_the_first(const ShBitmap *one, const ShBitmap *other, int64_t y) {
    uint64_t count = 0;
    for (ptrdiff_t i = 0; i < one->pitch; i++)
        count +=
            (uint64_t)__builtin_popcountll(sh_bitmap_row(one, y)[i] & ~sh_bitmap_row(other, y)[i]);
    return count;
}

static SpritehitRect bounds_of(const ShBitmap *bitmap) {
    SpritehitRect bounds = {0};
    for (int64_t y = 0; y < bitmap->h; y++) {
        for (ptrdiff_t i = 0; i < bitmap->pitch; i++) {
            uint64_t word = sh_bitmap_row(bitmap, y)[i];
            if (word)
                bounds = sh_rect_join(bounds,
                                      sh_rect_between(i * 64 + sh_first_bit(word), y,
                                                      i * 64 + 64 - __builtin_clzll(word), y + 1));
        }
    }
    return bounds;
}

/* What the sweep down a bitmap knows of one of its columns. */
typedef struct Column {
    int64_t above, below; /* the nearest rows with a pixel; -1 and the height if there is none */
} Column;

/* The squared distance to one column's nearest pixel, along a row. It is the least of all from
 * `start` on. */
typedef struct Parabola {
    double x, height, start;
} Parabola;

/* Felzenszwalb and Huttenlocher's lower envelope. Returns how many parabolas it has. */
static size_t find_envelope(const ShBitmap *to, int64_t y, Column *columns, Parabola *envelope) {
    size_t count = 0;
    for (int64_t x = 0; x < to->w; x++) {
        Column *column = &columns[x];
        while (column->below < y) {
            column->above = column->below;
            while (++column->below < to->h && !is_set(to, x, column->below)) {
            }
        }
        double gap = sh_least(column->above < 0 ? INFINITY : (double)(y - column->above),
                              column->below == to->h ? INFINITY : (double)(column->below - y));
        Parabola own = {(double)x, gap * gap, -INFINITY};
        for (; isfinite(gap) && count; count--) {
            const Parabola *last = &envelope[count - 1];
            own.start = (own.height + own.x * own.x - last->height - last->x * last->x) /
                        (2 * (own.x - last->x));
            if (own.start > last->start)
                break;
        }
        if (isfinite(gap))
            envelope[count++] = own;
    }
    return count;
}

/* How far a pixel of `from` is from the nearest one of `to`, at the most. It also counts those that
 * `to` lacks. */
static double farthest(const ShBitmap *from, const ShBitmap *to, uint64_t *count) {
    Column *columns = must_allocate((size_t)to->w * sizeof *columns);
    Parabola *envelope = must_allocate((size_t)to->w * sizeof *envelope);
    for (int64_t x = 0; x < to->w; x++)
        columns[x] = (Column){-1, -1};
    double most = 0;
    for (int64_t y = 0; y < from->h; y++) {
        uint64_t in_this_row = count_only_in_the_first(from, to, y);
        size_t parabolas = in_this_row ? find_envelope(to, y, columns, envelope) : 0;
        *count += in_this_row;
        most = in_this_row && !parabolas ? INFINITY : most;
        for (size_t x = 0, at = 0; parabolas && x < (size_t)from->w; x++) {
            while (at + 1 < parabolas && envelope[at + 1].start < (double)x)
                at++;
            double across = (double)x - envelope[at].x;
            if (is_set(from, (int64_t)x, y))
                most = sh_most(most, across * across + envelope[at].height);
        }
    }
    free(columns);
    free(envelope);
    return sqrt(most);
}

static bool are_equal(const ShBitmap *one, const ShBitmap *other) {
    return !memcmp(one->words, other->words, (size_t)(one->pitch * one->h) * sizeof *one->words);
}

static bool is_shifted(const ShBitmap both[2], SpritehitRect old, SpritehitRect now) {
    if (old.w != now.w || old.h != now.h)
        return false;
    for (int64_t y = 0; y < old.h; y++)
        for (int64_t x = 0; x < old.w; x++)
            if (is_set(&both[0], old.x + x, old.y + y) != is_set(&both[1], now.x + x, now.y + y))
                return false;
    return true;
}

static void compare(const ShBitmap both[2], ChangeRecord *change) {
    SpritehitRect old = bounds_of(&both[0]);
    SpritehitRect now = bounds_of(&both[1]);
    change->farthest_lost = farthest(&both[0], &both[1], &change->lost);
    change->farthest_gained = farthest(&both[1], &both[0], &change->gained);
    change->is_a_shift = is_shifted(both, old, now);
    change->shift = (SpritehitPixel){now.x - old.x, now.y - old.y};
    change->feet = now.y + now.h - old.y - old.h;
}

bool measure_change(const SpritehitSprite *old, const SpritehitSprite *now, ChangeRecord *change,
                    Error *error) {
    SpritehitRect window = sh_rect_join(spritehit_bounds(old), spritehit_bounds(now));
    if (!window.w)
        return true;
    if (!sh_size_allowed(window.w, window.h))
        return FAIL(
            error,
            "laid on each other, the two versions are past the limit of 32,767 pixels a side and 2^28 in all");
    ShBitmap both[2] = {0};
    bool ok =
        sh_draw(sh_sprite(old), window, &both[0]) && sh_draw(sh_sprite(now), window, &both[1]);
    if (ok && !are_equal(&both[0], &both[1]))
        compare(both, change);
    sh_bitmap_free(&both[0]);
    sh_bitmap_free(&both[1]);
    return ok || FAIL_NO_MEMORY(error);
}
