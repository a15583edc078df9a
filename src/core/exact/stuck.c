/* Rules out many moves at once. */
#include "core/exact/pair.h"

/* How far the point lies within the solid, at least; below 0 if it lies outside. */
static double depth_at(const ShNode *root, SpritehitVector point, double enough) {
    ShNode probe = {.piece = {point, {{{1, 0}, 0}, {{0, 1}, 0}}, 0}, .full = true};
    if (sh_node_encloses(root, point)) {
        ShDescent edge = {sh_score_distance, .best = enough};
        sh_descend(&edge, &probe, root);
        return edge.best;
    }
    ShDescent piece = {sh_score_separation, .best = 0, .enough = -enough};
    return sh_descend(&piece, &probe, root) ? -piece.best : -INFINITY;
}

static ShExtent extent_of(const ShNode *node, SpritehitVector move) {
    ShZone zone;
    sh_zone_of(&zone, &node->piece);
    double across = sh_zone_breadth(&zone, (SpritehitVector){0, 1});
    double down = sh_zone_breadth(&zone, (SpritehitVector){1, 0});
    return sh_extent_add(sh_extent_at(sh_plus(zone.centre, move)),
                         (ShExtent){-across, -down, across, down});
}

/* Edges overlap only as deep as they are long, so outlines need a point that is deep in both. */
static bool share_a_deep_point(const ShPair *pair, SpritehitVector move, double needed) {
    ShExtent a = extent_of(&pair->a, move);
    ShExtent b = extent_of(&pair->b, (SpritehitVector){0});
    SpritehitVector points[3] = {sh_extent_centre((ShExtent){
        sh_most(a.x0, b.x0), sh_most(a.y0, b.y0), sh_least(a.x1, b.x1), sh_least(a.y1, b.y1)})};
    if (!sh_node_some_point(&pair->a, &points[1]) || !sh_node_some_point(&pair->b, &points[2]))
        return false;
    points[1] = sh_plus(points[1], move);
    for (int i = 0; i < 3; i++) {
        double in_a = i == 1 ? 0 : depth_at(&pair->a, sh_minus(points[i], move), needed);
        if (in_a >= 0 && in_a + (i == 2 ? 0 : depth_at(&pair->b, points[i], needed)) >= needed)
            return true;
    }
    return false;
}

bool sh_pair_is_stuck(const ShPair *pair, SpritehitVector move, double radius) {
    double needed = radius + 2 * pair->tolerance + pair->rounding;
    return (pair->has_outline && share_a_deep_point(pair, move, needed)) ||
           sh_pieces_overlap(&pair->a, &pair->b, (ShMove){.by = move}, needed);
}
