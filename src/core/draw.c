#include "core/draw.h"

#include "core/bits.h"
#include "core/group.h"
#include "core/kernels/kernels.h"

static void fill_column(ShColumn *column, SpritehitRect area) {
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
    fill_column(column, sh_rect_meet(next, area));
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

static ShExtent reach_of(const ShLine *line, int first, int last) {
    return sh_extent_join(sh_extent_at(sh_line_sample(line, first)),
                          sh_extent_at(sh_line_sample(line, last)));
}

static bool misses_shape(const SpritehitFigure *figure, ShExtent reach) {
    SpritehitVector nearest = {sh_most(reach.x0, sh_least(reach.x1, figure->w / 2)),
                               sh_most(reach.y0, sh_least(reach.y1, figure->h / 2))};
    return !sh_figure_holds(figure, nearest);
}

/* These shapes are convex, so halving settles all but the pixels at their edge in a few steps. */
static uint64_t sample_shape(const SpritehitFigure *figure, const ShLine *line, int first,
                             int last) {
    if (sh_figure_holds(figure, sh_line_sample(line, first)) &&
        sh_figure_holds(figure, sh_line_sample(line, last)))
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

/* Even-odd: each edge that crosses a row flips the pixels to its right. */
typedef struct PolygonFill {
    const ShSprite *sprite;
    SpritehitRect area; /* from the sprite's whole position */
    uint64_t inside[SH_COLUMN_ROWS];
} PolygonFill;

static SpritehitVector polygon_point(const ShSprite *sprite, uint32_t index) {
    return sh_sprite_point(sprite, sh_figure_vertex(&sprite->figure, 0, index));
}

static void flip_right_of(PolygonFill *fill, SpritehitVector from, SpritehitVector to) {
    SpritehitRect area = fill->area;
    /* Always from the top, so that two polygons agree on an edge that they share. */
    SpritehitVector upper = to.y < from.y ? to : from;
    SpritehitVector lower = to.y < from.y ? from : to;
    int64_t end = sh_min((int64_t)sh_snap(lower).y - area.y, area.h);
    for (int64_t row = sh_max((int64_t)sh_snap(upper).y - area.y, 0); row < end; row++) {
        double share = ((double)(area.y + row) + SH_SAMPLE_Y - upper.y) / (lower.y - upper.y);
        double crossing = upper.x + share * (lower.x - upper.x);
        fill->inside[row] ^= ~sh_bits_below((int64_t)ceil(crossing - SH_SAMPLE_X) - area.x);
    }
}

static void fill_edges(PolygonFill *fill, ShRange range) {
    const ShSprite *sprite = fill->sprite;
    uint32_t step = 1;
    if (sprite->figure.reserved_index && range.count > 8) {
        SpritehitMatrix matrix = sh_sprite_matrix(sprite, sprite->whole);
        ShExtent edges = sh_transform_extent(&matrix, sh_edges_extent(&sprite->figure, 0, range));
        ShExtent area = sh_extent_of(fill->area);
        if (edges.y1 < area.y0 || edges.y0 > area.y1 || edges.x0 > area.x1)
            return;
        if (edges.x1 >= area.x0) {
            fill_edges(fill, sh_range_half(range, 0));
            fill_edges(fill, sh_range_half(range, 1));
            return;
        }
        step =
            range.count; /* from the left, they flip the same rows as one edge between their ends */
    }
    SpritehitVector from = polygon_point(sprite, range.first);
    for (uint32_t i = step; i <= range.count; i += step) {
        SpritehitVector to = polygon_point(sprite, range.first + i);
        flip_right_of(fill, from, to);
        from = to;
    }
}

static void keep_polygon(uint64_t *words, SpritehitRect area, const ShSprite *sprite) {
    PolygonFill fill = {
        sprite, .area = {area.x - sprite->whole.x, area.y - sprite->whole.y, area.w, area.h}};
    fill_edges(&fill, sh_figure_edges(&sprite->figure, 0));
    for (int64_t row = 0; row < area.h; row++)
        words[row] &= fill.inside[row];
}

/* Moves the pixels that these parts of the group cover from `rest` to `words`. */
static void gather_parts(uint64_t *words, ShColumn *rest, const ShSprite *group, ShRange range) {
    ShExtent extent =
        sh_extent_add(sh_group(group)->extents[range.node], sh_extent_at(sh_group_offset(group)));
    if (!sh_extents_meet(extent, sh_extent_of(rest->area)))
        return;
    if (range.count > 1) {
        gather_parts(words, rest, group, sh_range_half(range, 0));
        gather_parts(words, rest, group, sh_range_half(range, 1));
        return;
    }
    ShSprite spare;
    const ShSprite *part = sh_group_part(group, range.first, &spare);
    SpritehitRect rows = sh_rect_meet(rest->area, part->solid);
    if (!rows.w)
        return;
    ShColumn own;
    own.area = (SpritehitRect){rest->area.x, rows.y, rest->area.w, rows.h};
    int64_t top = rows.y - rest->area.y;
    for (int64_t row = 0; row < rows.h; row++)
        own.words[row] = rest->words[top + row];
    sh_column_keep(&own, part);
    for (int64_t row = 0; row < rows.h; row++) {
        words[top + row] |= own.words[row];
        rest->words[top + row] &= ~own.words[row];
    }
}

static void keep_group(uint64_t *words, SpritehitRect area, const ShSprite *sprite) {
    ShColumn rest;
    rest.area = area;
    for (int64_t row = 0; row < area.h; row++) {
        rest.words[row] = words[row];
        words[row] = 0;
    }
    gather_parts(words, &rest, sprite, (ShRange){0, sh_group(sprite)->count, 1});
}

static bool fills_its_box(const ShSprite *sprite) {
    return sprite->figure.kind == SPRITEHIT_RECT && sh_is_upright(&sprite->to_world);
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
    else if (sprite->figure.kind == SPRITEHIT_GROUP)
        keep_group(words, area, sprite);
    else
        keep_sampled(words, area, sprite);
}

void sh_column_keep_covered(ShColumn *column, const SpritehitSprite *sprite) {
    sh_column_keep(column, sh_sprite(sprite));
}

bool sh_draw(const ShSprite *sprite, SpritehitRect window, ShBitmap *bitmap) {
    if (!sh_bitmap_init(bitmap, (int)window.w, (int)window.h))
        return false;
    ShColumn column;
    for (column.area.w = 0; sh_column_next(&column, window);) {
        sh_column_keep(&column, sprite);
        uint64_t *words =
            sh_bitmap_row(bitmap, column.area.y - window.y) + (column.area.x - window.x) / 64;
        for (int64_t row = 0; row < column.area.h; row++)
            words[row * bitmap->pitch] = column.words[row];
    }
    return true;
}

bool spritehit_covers(const SpritehitSprite *placed, int64_t x, int64_t y) {
    const ShSprite *sprite = sh_sprite(placed);
    SpritehitRect solid = sprite->solid;
    if (x < solid.x || y < solid.y || x >= solid.x + solid.w || y >= solid.y + solid.h)
        return false;
    ShColumn column;
    fill_column(&column, (SpritehitRect){x, y, 1, 1});
    sh_column_keep(&column, sprite);
    return column.words[0];
}
