/* Goes down two trees together, the better pair first, and drops each that cannot beat the best. */
#include "core/exact/pair.h"

#include <float.h>

static double magnitude(const ShPair *pair, const ShNode *node) {
    SpritehitVector centre = node->piece.centre;
    return sh_most(fabs((double)pair->base.x + centre.x), fabs((double)pair->base.y + centre.y)) +
           sh_node_size(node);
}

bool sh_pair_init(ShPair *pair, const ShSprite *a, const ShSprite *b, SpritehitMethod method) {
    /* A group lies wherever its parts do, which may be far from its own position. */
    pair->base =
        a->figure.kind == SPRITEHIT_GROUP ? (SpritehitPixel){a->box.x, a->box.y} : a->whole;
    if (!sh_node_root(&pair->a, a, method, pair->base) ||
        !sh_node_root(&pair->b, b, method, pair->base))
        return false;
    bool exact = method == SPRITEHIT_BY_EXACT;
    /* Millions of pixels out, a typed position is itself rounded by more than 1e-9. */
    double typed =
        method == SPRITEHIT_BY_PIXEL
            ? 0
            : sh_most(magnitude(pair, &pair->a), magnitude(pair, &pair->b)) * DBL_EPSILON;
    pair->rounding = exact ? SH_EDGE_THICKNESS / 16 : sh_most(1e-9, typed);
    pair->tolerance = exact ? SH_TOLERANCE : 0;
    pair->has_outline = exact && (pair->a.kind >= SH_NODE_EDGES || pair->b.kind >= SH_NODE_EDGES);
    return true;
}

static void descend(ShDescent *descent, const ShNode *a, const ShNode *b, double score) {
    if (score >= descent->best || descent->best < descent->enough)
        return;
    if (a->full && b->full) {
        descent->best = score;
        descent->a = a->piece;
        descent->b = b->piece;
        return;
    }
    bool split_a = !a->full && (b->full || sh_node_size(a) >= sh_node_size(b));
    ShNode children[2];
    double scores[2] = {INFINITY, INFINITY};
    int count = sh_node_split(split_a ? a : b, descent->edge_thickness, children);
    for (int i = 0; i < count; i++)
        scores[i] = descent->score(descent, split_a ? &children[i] : a, split_a ? b : &children[i]);
    for (int i = 0, next = scores[1] < scores[0]; i < count; i++, next = !next)
        descend(descent, split_a ? &children[next] : a, split_a ? b : &children[next],
                scores[next]);
}

bool sh_descend(ShDescent *descent, const ShNode *a, const ShNode *b) {
    double before = descent->best;
    descend(descent, a, b, descent->score(descent, a, b));
    return descent->best < before;
}

double sh_score_separation(const ShDescent *descent, const ShNode *a, const ShNode *b) {
    ShZone zone;
    sh_zone_of_move(&zone, &a->piece, &b->piece, descent->move);
    return sh_zone_separation(&zone);
}

double sh_score_distance(const ShDescent *descent, const ShNode *a, const ShNode *b) {
    ShZone zone;
    sh_zone_of_move(&zone, &a->piece, &b->piece, descent->move);
    double least = sh_zone_separation(&zone);
    return least <= 0 || least >= descent->best ? sh_most(least, 0) : sh_zone_distance(&zone);
}

bool sh_pieces_overlap(const ShNode *a, const ShNode *b, ShMove move, double depth) {
    return sh_descend(
        &(ShDescent){sh_score_separation, move, SH_EDGE_THICKNESS, -depth, .enough = -depth}, a, b);
}
