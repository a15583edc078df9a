#include "core/draw.h"

#include "core/bits.h"
#include "core/kernels/kernels.h"
#include "core/sprite.h"

void sh_column_fill(ShColumn *column, SpritehitRect area) {
    column->area = area;
    for (int64_t row = 0; row < area.h; row++)
        column->words[row] = sh_bits_below(area.w);
}

bool sh_column_next(ShColumn *column, SpritehitRect area) {
    SpritehitRect next = {area.x, area.y, 64, SH_COLUMN_ROWS};
    if (column->area.w && column->area.x + 64 < area.x + area.w) {
        next.x = column->area.x + 64;
        next.y = column->area.y;
    } else if (column->area.w) {
        next.y = column->area.y + SH_COLUMN_ROWS;
    }
    sh_column_fill(column, sh_rect_meet(next, area));
    return column->area.w;
}

static ShLine line_at(const ShSprite *sprite, int64_t x, int64_t y) {
    const SpritehitMatrix *back = &sprite->to_frame;
    SpritehitVector corner = {sprite->fraction.x + sprite->to_world.e,
                              sprite->fraction.y + sprite->to_world.f};
    double down = (double)(y - sprite->whole.y) + (SH_SAMPLE_Y - corner.y);
    return (ShLine){(double)(x - sprite->whole.x),
                    SH_SAMPLE_X - corner.x,
                    {back->a, back->b},
                    {down * back->c, down * back->d}};
}

SpritehitVector sh_frame_point(const SpritehitSprite *sprite, int64_t x, int64_t y) {
    ShLine line = line_at(sh_sprite(sprite), x, y);
    return sh_line_sample(&line, 0);
}

static bool in_shape(const SpritehitFigure *figure, SpritehitVector at) {
    if (figure->kind == SPRITEHIT_RECT)
        return at.x >= 0 && at.y >= 0 && at.x < figure->w && at.y < figure->h;
    double radius = figure->w / 2;
    return (at.x - radius) * (at.x - radius) + (at.y - radius) * (at.y - radius) < radius * radius;
}

static ShExtent reach_of(const ShLine *line, int first, int last) {
    return sh_extent_join(sh_extent_at(sh_line_sample(line, first)),
                          sh_extent_at(sh_line_sample(line, last)));
}

static bool misses_shape(const SpritehitFigure *figure, ShExtent reach) {
    SpritehitVector nearest = {sh_most(reach.x0, sh_least(reach.x1, figure->w / 2)),
                               sh_most(reach.y0, sh_least(reach.y1, figure->h / 2))};
    return !in_shape(figure, nearest);
}

/* Both shapes are convex, so halving settles all but the pixels at their edge in a few steps. */
static uint64_t sample_shape(const SpritehitFigure *figure, const ShLine *line, int first,
                             int last) {
    if (in_shape(figure, sh_line_sample(line, first)) &&
        in_shape(figure, sh_line_sample(line, last)))
        return sh_bits_between(first, last + 1);
    if (first == last || misses_shape(figure, reach_of(line, first, last)))
        return 0;
    int middle = (first + last) / 2;
    return sample_shape(figure, line, first, middle) | sample_shape(figure, line, middle + 1, last);
}

static uint64_t sample_mask(const SpritehitMask *mask, const ShLine *line, uint64_t wanted) {
    ShExtent reach = reach_of(line, sh_first_bit(wanted), sh_last_bit(wanted));
    if (!(reach.x1 >= mask->x && reach.y1 >= mask->y && reach.x0 < mask->x + mask->w &&
          reach.y0 < mask->y + mask->h))
        return 0;
    /* In a much enlarged sprite most words lie within one texel. */
    if (reach.x1 - reach.x0 < 1 && reach.y1 - reach.y0 < 1 && floor(reach.x0) == floor(reach.x1) &&
        floor(reach.y0) == floor(reach.y1))
        return sh_mask_get(mask, (int64_t)reach.x0, (int64_t)reach.y0) ? wanted : 0;
    return sh_kernels()->sample(mask, line, wanted);
}

static void keep_sampled(uint64_t *words, SpritehitRect area, const ShSprite *sprite) {
    const SpritehitFigure *figure = &sprite->figure;
    for (int64_t row = 0; row < area.h; row++) {
        if (!words[row])
            continue;
        ShLine line = line_at(sprite, area.x, area.y + row);
        words[row] &= figure->mask ? sample_mask(figure->mask, &line, words[row])
                                   : sample_shape(figure, &line, sh_first_bit(words[row]),
                                                  sh_last_bit(words[row]));
    }
}

static void keep_moved(uint64_t *words, SpritehitRect area, const ShSprite *sprite) {
    const SpritehitMask *mask = sprite->figure.mask;
    int64_t x = area.x - sprite->solid.x + 64; /* from the empty stripe before the first */
    const uint64_t *left = mask->bits + (x / 64 - 1) * mask->pitch + (area.y - sprite->solid.y);
    sh_kernels()->and_stripes(words, (int)area.h, left, mask->pitch, (int)(x % 64));
}

static SpritehitVector polygon_point(const ShSprite *sprite, size_t index) {
    const SpritehitFigure *figure = &sprite->figure;
    return sh_sprite_point(sprite, (SpritehitVector){figure->points[index].x - figure->corner.x,
                                                     figure->points[index].y - figure->corner.y});
}

/* Even-odd: each edge that crosses a row flips the pixels to its right. */
static void keep_polygon(uint64_t *words, SpritehitRect area, const ShSprite *sprite) {
    uint64_t inside[SH_COLUMN_ROWS] = {0};
    int64_t left = area.x - sprite->whole.x;
    int64_t top = area.y - sprite->whole.y;
    size_t count = sprite->figure.point_count;
    SpritehitVector previous = polygon_point(sprite, count - 1);
    for (size_t i = 0; i < count; i++) {
        SpritehitVector point = polygon_point(sprite, i);
        /* Always from the top, so that two polygons agree on an edge that they share. */
        SpritehitVector upper = point.y < previous.y ? point : previous;
        SpritehitVector lower = point.y < previous.y ? previous : point;
        previous = point;
        int64_t end = sh_min((int64_t)sh_snap(lower).y - top, area.h);
        for (int64_t row = sh_max((int64_t)sh_snap(upper).y - top, 0); row < end; row++) {
            double share = ((double)(top + row) + SH_SAMPLE_Y - upper.y) / (lower.y - upper.y);
            double crossing = upper.x + share * (lower.x - upper.x);
            inside[row] ^= ~sh_bits_below((int64_t)ceil(crossing - SH_SAMPLE_X) - left);
        }
    }
    for (int64_t row = 0; row < area.h; row++)
        words[row] &= inside[row];
}

static bool fills_its_box(const ShSprite *sprite) {
    const SpritehitMatrix *m = &sprite->to_world;
    return sprite->figure.kind == SPRITEHIT_RECT &&
           ((m->b == 0 && m->c == 0) || (m->a == 0 && m->d == 0));
}

void sh_column_keep(ShColumn *column, const ShSprite *sprite) {
    SpritehitRect all = column->area;
    SpritehitRect kept = sh_rect_meet(all, sprite->solid);
    if (kept.w != all.w || kept.h != all.h) {
        uint64_t across = sh_bits_between(kept.x - all.x, kept.x + kept.w - all.x);
        for (int64_t y = all.y; y < all.y + all.h; y++)
            column->words[y - all.y] &= y >= kept.y && y < kept.y + kept.h ? across : 0;
    }
    if (!kept.w || fills_its_box(sprite))
        return;
    uint64_t *words = column->words + (kept.y - all.y);
    SpritehitRect area = {all.x, kept.y, all.w, kept.h};
    if (sprite->only_moved)
        keep_moved(words, area, sprite);
    else if (sprite->figure.kind == SPRITEHIT_POLYGON)
        keep_polygon(words, area, sprite);
    else
        keep_sampled(words, area, sprite);
}

bool spritehit_covers(const SpritehitSprite *placed, int64_t x, int64_t y) {
    const ShSprite *sprite = sh_sprite(placed);
    SpritehitRect solid = sprite->solid;
    if (x < solid.x || y < solid.y || x >= solid.x + solid.w || y >= solid.y + solid.h)
        return false;
    ShColumn column;
    sh_column_fill(&column, (SpritehitRect){x, y, 1, 1});
    sh_column_keep(&column, sprite);
    return column.words[0];
}
