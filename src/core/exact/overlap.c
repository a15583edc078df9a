/*
 * Two pieces that overlap by more than the tolerance settle it. Shallower ones do not: a line may
 * run along the seam of two texels, and a peg may be wedged in a slot. Then a move is looked for,
 * within the tolerance, that parts all the pieces at once.
 */
#include "core/exact/convex.h"
#include "core/exact/pair.h"

/* Whether some of `node`, once moved, is enclosed by `other`, whose edges it does not overlap. */
static bool is_enclosed(const ShNode *node, SpritehitVector move, const ShNode *other,
                        SpritehitVector *point) {
    ShNode bound = *node;
    bound.full = true;
    ShDescent descent = {.move.by = move};
    if (other->kind < SH_NODE_EDGES || sh_score_separation(&descent, node, other) > 0)
        return false;
    /* Edges hang together, and so does a bound that no edge runs through. */
    if (node->full || node->kind == SH_NODE_EDGES ||
        !sh_pieces_overlap(&bound, other, descent.move, 0))
        return sh_node_some_point(node, point) &&
               sh_node_encloses(other, *point = sh_plus(*point, move));
    ShNode children[2];
    for (int i = 0, count = sh_node_split(node, SH_EDGE_THICKNESS, children); i < count; i++)
        if (is_enclosed(&children[i], move, other, point))
            return true;
    return false;
}

static bool one_encloses(const ShPair *pair, SpritehitVector move, SpritehitVector *point) {
    if (!pair->has_outline)
        return false;
    if (is_enclosed(&pair->a, move, &pair->b, point))
        return true;
    bool enclosed = is_enclosed(&pair->b, sh_times(move, -1), &pair->a, point);
    *point = sh_plus(*point, move);
    return enclosed;
}

static ShMove nudged(ShMove move, SpritehitVector by) {
    return (ShMove){sh_plus(move.by, by), move.slide};
}

/* What is enclosed gives no side to get past, so only the farthest moves are tried. */
static bool a_corner_parts(const ShPair *pair, ShMove move, const ShConvex *room) {
    for (int i = 0; i < room->count; i++) {
        ShMove trial = nudged(move, room->corners[i]);
        if (!one_encloses(pair, trial.by, &(SpritehitVector){0}) &&
            !sh_pieces_overlap(&pair->a, &pair->b, trial, pair->rounding))
            return true;
    }
    return false;
}

/* Each two pieces that overlap at the middle of the room cut it down to the moves that
 * part them. */
static bool can_part(const ShPair *pair, ShMove move, ShConvex room, int cuts) {
    enum { MOST_CUTS = 64 }; /* by then less is left than rounding */
    ShDescent descent = {sh_score_separation, nudged(move, sh_convex_centre(&room)),
                         SH_EDGE_THICKNESS, -pair->rounding, .enough = -pair->rounding};
    if (!sh_descend(&descent, &pair->a, &pair->b))
        return !one_encloses(pair, descent.move.by, &(SpritehitVector){0}) ||
               a_corner_parts(pair, move, &room);
    ShZone zone;
    sh_zone_of_move(&zone, &descent.a, &descent.b, move);
    for (int side = 0; cuts < MOST_CUTS && side < 2 * zone.count; side++) {
        ShHalfPlane within = sh_zone_side(&zone, side, -pair->rounding / 2);
        ShConvex beyond;
        if (sh_convex_clip(&room, sh_other_half(within), &beyond) &&
            can_part(pair, move, beyond, cuts + 1))
            return true;
        sh_convex_clip(&room, within, &room);
    }
    return false;
}

static bool a_small_move_parts(const ShPair *pair, ShMove move) {
    ShConvex room = {.count = 16};
    for (int i = 0; i < room.count; i++)
        room.corners[i] = sh_times(sh_direction(360.0 * i / room.count), pair->tolerance);
    return can_part(pair, move, room, 0);
}

static SpritehitVector point_in_both(const ShDescent *descent) {
    ShZone a;
    ShZone b;
    ShConvex shared;
    sh_zone_of(&a, &descent->a);
    sh_zone_of(&b, &descent->b);
    a.centre = sh_plus(a.centre, descent->move.by);
    sh_convex_box(&shared, &a, 0);
    bool any = sh_convex_clip_to_zone(&shared, &a, 0, &shared) &&
               sh_convex_clip_to_zone(&shared, &b, 0, &shared);
    return any ? sh_convex_centre(&shared) : a.centre;
}

ShMeeting sh_pair_meeting(const ShPair *pair, ShMove move, SpritehitVector *point) {
    double deep = -(pair->tolerance + pair->rounding);
    ShDescent descent = {sh_score_separation, move, SH_EDGE_THICKNESS, -deep,
                         .enough = -pair->rounding};
    bool near = sh_descend(&descent, &pair->a, &pair->b);
    SpritehitVector enclosed = {0};
    bool pieces_overlap = descent.best < -pair->rounding;
    if (!pieces_overlap && !one_encloses(pair, move.by, &enclosed))
        return near ? SH_TOUCHING : SH_APART;
    if (near && descent.best >= deep &&
        !(pair->has_outline && sh_pair_is_stuck(pair, move.by, 0)) &&
        a_small_move_parts(pair, move))
        return SH_TOUCHING;
    if (point)
        *point = pieces_overlap ? point_in_both(&descent) : enclosed;
    return SH_OVERLAPPING;
}
