#include "core/walk/cover.h"

#include "core/runs.h"
#include "core/walk/stamps.h"

/* An outline that is larger than the first is cut into pieces of the second, and most need no
 * drawing. */
enum { LARGE = 1 << 22, PIECE = 1 << 16, MOST_PIECES = 1 << 17 };

#define CURVE_ERROR 0.25

typedef struct Cover {
    const ShSprite *sprite;
    SpritehitMatrix matrix;
    uint32_t edges;
    ShStamps *stamps;
    int64_t pieces;
} Cover;

static SpritehitVector vertex(const Cover *cover, uint32_t index) {
    return sh_transform(&cover->matrix,
                        sh_figure_vertex(&cover->sprite->figure, cover->edges, index));
}

static void add_drawn(Cover *cover, SpritehitRect window) {
    ShRuns runs;
    ShArea area = {0};
    SpritehitStatus status =
        sh_runs_find(&runs, cover->sprite, window) ? SPRITEHIT_OK : SPRITEHIT_NO_MEMORY;
    for (int64_t y = window.y; !status && y < window.y + window.h; y++) {
        for (ShRow row = sh_runs_row(&runs, y); !status && row.run < row.end; row.run += 2)
            status = sh_area_add_span(&area, (int32_t)window.x + row.run[0],
                                      (int32_t)window.x + row.run[1]);
        if (!status)
            status = sh_area_end_stripe(&area, (int32_t)y, (int32_t)y + 1);
    }
    sh_stamps_add_sums(cover->stamps, &area, (SpritehitRect){0, 0, 1, 1});
    if (status)
        cover->stamps->status = status;
    sh_runs_free(&runs);
    sh_area_free(&area);
}

static bool edge_nears(SpritehitVector from, SpritehitVector to, ShExtent box) {
    if (!sh_extents_meet(box, sh_extent_join(sh_extent_at(from), sh_extent_at(to))))
        return false;
    SpritehitVector along = sh_minus(to, from);
    double breadth = (fabs(along.x) * (box.y1 - box.y0) + fabs(along.y) * (box.x1 - box.x0)) / 2;
    return fabs(sh_cross(along, sh_minus(sh_extent_centre(box), from))) <= breadth;
}

static bool outline_nears(const Cover *cover, ShExtent box, ShRange range) {
    if (range.count == 1)
        return edge_nears(vertex(cover, range.first), vertex(cover, range.first + 1), box);
    ShExtent extent = sh_transform_extent(
        &cover->matrix, sh_edges_extent(&cover->sprite->figure, cover->edges, range));
    return sh_extents_meet(extent, box) && (outline_nears(cover, box, sh_range_half(range, 0)) ||
                                            outline_nears(cover, box, sh_range_half(range, 1)));
}

static void add_in_pieces(Cover *cover, SpritehitRect window) {
    if (cover->stamps->status)
        return;
    if (!outline_nears(cover, sh_extent_grow(sh_extent_of(window), 2),
                       (ShRange){0, cover->edges, 1})) {
        if (spritehit_covers((const SpritehitSprite *)cover->sprite, window.x, window.y))
            sh_stamps_add(cover->stamps, window, NULL);
    } else if (sh_rect_area(window) > PIECE) {
        SpritehitRect halves[2];
        sh_rect_halve(window, window.w > window.h, 64, halves);
        add_in_pieces(cover, halves[0]);
        add_in_pieces(cover, halves[1]);
    } else if (++cover->pieces > MOST_PIECES) {
        cover->stamps->status = SPRITEHIT_TOO_INTRICATE;
    } else {
        add_drawn(cover, window);
    }
}

/* It is as thick as the rectangle that has the same area and the same length of outline. */
static bool is_thinner_than_a_pixel(const Cover *cover) {
    double area = 0;
    double length = 0;
    for (uint32_t i = 0; i < cover->edges; i++) {
        SpritehitVector side = sh_minus(vertex(cover, i + 1), vertex(cover, i));
        area += sh_cross(sh_minus(vertex(cover, i), vertex(cover, 0)), side) / 2;
        length += sh_length(side);
    }
    return (length - sqrt(sh_most(0, length * length - 16 * fabs(area)))) / 4 < 1 - 1e-6;
}

/* The pixels of this row that the segment runs through. */
static SpritehitRect segment_in_row(SpritehitVector from, SpritehitVector to, int64_t y) {
    double top = sh_least(from.y, to.y);
    double bottom = sh_most(from.y, to.y);
    double ends[2] = {from.x, to.x};
    for (int i = 0; i < 2 && top < bottom; i++) {
        double height = sh_most(top, sh_least((double)(y + i), bottom));
        ends[i] = from.x + (to.x - from.x) * (height - from.y) / (to.y - from.y);
    }
    return sh_rect_between((int64_t)floor(sh_least(ends[0], ends[1])), y,
                           (int64_t)floor(sh_most(ends[0], ends[1])) + 1, y + 1);
}

/* The edges of a shape are drawn a hair inside it, so that one on a pixel's border takes only one
 * side. */
static void add_edges(Cover *cover, SpritehitRect clip) {
    SpritehitVector centre = sh_extent_centre(sh_sprite_world_extent(cover->sprite));
    double inwards = cover->sprite->figure.kind == SPRITEHIT_POLYLINE ? 0 : 1e-7;
    for (uint32_t i = 0; i < cover->edges && !cover->stamps->status; i++) {
        SpritehitVector ends[2] = {vertex(cover, i), vertex(cover, i + 1)};
        for (int k = 0; k < 2; k++)
            ends[k] = sh_plus(ends[k], sh_times(sh_minus(centre, ends[k]), inwards));
        int64_t last = sh_min((int64_t)floor(sh_most(ends[0].y, ends[1].y)), clip.y + clip.h - 1);
        for (int64_t y = sh_max((int64_t)floor(sh_least(ends[0].y, ends[1].y)), clip.y); y <= last;
             y++)
            sh_stamps_add(cover->stamps, sh_rect_meet(segment_in_row(ends[0], ends[1], y), clip),
                          NULL);
    }
}

/* A level's bounds are saved as four corners, and need not be drawn to be known. */
static bool is_a_box_of_whole_pixels(const Cover *cover) {
    if (cover->sprite->figure.kind != SPRITEHIT_POLYGON || cover->edges != 4)
        return false;
    SpritehitVector across = sh_minus(vertex(cover, 2), vertex(cover, 0));
    bool is_a_box = across.x != 0 && across.y != 0 &&
                    sh_length(sh_minus(vertex(cover, 3), vertex(cover, 1))) > 0;
    for (uint32_t i = 0; i < 4; i++) {
        SpritehitVector from = vertex(cover, i);
        SpritehitVector to = vertex(cover, i + 1);
        is_a_box = is_a_box && from.x == floor(from.x) && from.y == floor(from.y) &&
                   (from.x == to.x || from.y == to.y);
    }
    return is_a_box;
}

static void add_part(ShStamps *stamps, const ShSprite *sprite, SpritehitRect clip,
                     bool thin_blocks) {
    const SpritehitFigure *figure = &sprite->figure;
    Cover cover = {sprite, sh_sprite_matrix(sprite, (SpritehitPixel){0}), .stamps = stamps};
    if (!figure->mask) {
        double scale = fabs(cover.matrix.a) + fabs(cover.matrix.b) + fabs(cover.matrix.c) +
                       fabs(cover.matrix.d);
        cover.edges = sh_figure_edges(figure, CURVE_ERROR / sh_most(scale, 1e-9)).count;
    }
    bool is_a_line = figure->kind == SPRITEHIT_POLYLINE;
    if (thin_blocks && cover.edges &&
        (is_a_line || (!sprite->empty && is_thinner_than_a_pixel(&cover))))
        add_edges(&cover, clip);
    SpritehitRect window = sh_rect_meet(sprite->solid, clip);
    if (is_a_line || !window.w)
        return;
    if ((figure->kind == SPRITEHIT_RECT && sh_is_upright(&sprite->to_world)) ||
        is_a_box_of_whole_pixels(&cover))
        sh_stamps_add(stamps, window, NULL);
    else if (cover.edges && sh_rect_area(window) > LARGE)
        add_in_pieces(&cover, window);
    else if (sh_rect_area(window) > SPRITEHIT_MAX_SCANNED)
        stamps->status = SPRITEHIT_REGION_TOO_LARGE;
    else
        add_drawn(&cover, window);
}

SpritehitStatus sh_area_of_sprite(ShArea *area, const SpritehitSprite *sprite, SpritehitRect clip,
                                  bool thin_blocks) {
    ShStamps stamps = {0};
    SpritehitSprite part;
    for (size_t i = 0; !stamps.status && sh_part_of(sprite, i, &part); i++)
        add_part(&stamps, sh_sprite(&part), clip, thin_blocks);
    return sh_stamps_unite(&stamps, clip, area);
}
