/* Figures in their own frames: the edges of an outline, and what lies within it. */
#pragma once

#include "core/matrix.h"

enum {
    SH_FIGURE_FLAT = 1,      /* a polygon whose points all lie on one line */
    SH_FIGURE_STAIRCASE = 2, /* a polygon with only upright and level edges, on whole coordinates */
};

/* Some edges that follow each other, or some parts of a group: a node of a tree that
 * halves them. */
typedef struct ShRange {
    uint32_t first, count;
    uint32_t node; /* 1 for the whole; its halves are twice this, and one more */
} ShRange;

static inline ShRange sh_range_half(ShRange range, int which) {
    uint32_t before = range.count / 2;
    return which ? (ShRange){range.first + before, range.count - before, 2 * range.node + 1}
                 : (ShRange){range.first, before, 2 * range.node};
}

static inline bool sh_has_points(const SpritehitFigure *figure) {
    return figure->kind == SPRITEHIT_POLYGON || figure->kind == SPRITEHIT_POLYLINE;
}

static inline bool sh_is_curved(const SpritehitFigure *figure) {
    return figure->kind == SPRITEHIT_CIRCLE || figure->kind == SPRITEHIT_ELLIPSE ||
           figure->kind == SPRITEHIT_CAPSULE;
}

/* All its edges. A curve gets enough chords to stay within `error` of it. */
ShRange sh_figure_edges(const SpritehitFigure *figure, double error);
/* Where this one of `edges` edges starts. */
SpritehitVector sh_figure_vertex(const SpritehitFigure *figure, uint32_t edges, uint32_t index);
ShExtent sh_edges_extent(const SpritehitFigure *figure, uint32_t edges, ShRange range);

/* For a rectangle, a curved figure or a polygon. */
bool sh_figure_holds(const SpritehitFigure *figure, SpritehitVector point);
