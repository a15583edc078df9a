/*
 * Starts from a box round `a`, and cuts the pieces of `b` out of it one by one. A scrap that `a`
 * does not reach is dropped. One that no piece is left to cut lies wholly in or out of `b`.
 */
#include "core/exact/convex.h"
#include "core/exact/pair.h"

typedef struct Carving {
    const ShPair *pair;
    ShMove move;
    double spare;
    double margin; /* that each piece of `b` is grown by */
} Carving;

static void zone_of_inner(ShZone *zone, const ShPiece *piece, const Carving *carving) {
    sh_zone_of(zone, piece);
    zone->centre = sh_plus(zone->centre, carving->move.by);
    sh_zone_sweep(zone, carving->move.slide);
    /* An octagon stands for the disc. */
    for (int i = 0; carving->spare > 0 && i < 4; i++)
        zone->segments[zone->count++] =
            (ShSegment){sh_direction(45 * i), carving->spare * (sqrt(2) - 1)};
}

/* Finds a piece that reaches the scrap. `inner` is NULL for those of `b`. */
static bool find_piece(const ShNode *node, const ShConvex *scrap, const Carving *inner,
                       double margin, ShZone *zone) {
    if (inner)
        zone_of_inner(zone, &node->piece, inner);
    else
        sh_zone_of(zone, &node->piece);
    ShConvex shared;
    if (!sh_convex_clip_to_zone(scrap, zone, margin, &shared))
        return false;
    ShNode children[2];
    int count = node->full ? 0 : sh_node_split(node, 0, children);
    for (int i = 0, next = count == 2 && children[1].full; i < count; i++, next = !next)
        if (find_piece(&children[next], scrap, inner, margin, zone))
            return true;
    return node->full;
}

static bool sticks_out(const Carving *carving, ShConvex *scrap, int cuts);

/* Halving now and then bounds both the depth of the cutting and the corners of a scrap. */
static bool a_half_sticks_out(const Carving *carving, ShConvex *scrap) {
    ShExtent box = sh_convex_extent(scrap);
    SpritehitVector normal =
        box.x1 - box.x0 > box.y1 - box.y0 ? (SpritehitVector){1, 0} : (SpritehitVector){0, 1};
    ShHalfPlane first = {normal, sh_dot(normal, sh_extent_centre(box))};
    ShConvex half;
    return (sh_convex_clip(scrap, first, &half) && sticks_out(carving, &half, 0)) ||
           (sh_convex_clip(scrap, sh_other_half(first), &half) && sticks_out(carving, &half, 0));
}

static bool sticks_out(const Carving *carving, ShConvex *scrap, int cuts) {
    enum { CUTS_BETWEEN_HALVINGS = 3 };
    const ShPair *pair = carving->pair;
    SpritehitVector centre = sh_convex_centre(scrap);
    ShZone zone;
    if (!find_piece(&pair->a, scrap, carving, pair->rounding, &zone) &&
        !sh_node_encloses(&pair->a, sh_minus(centre, carving->move.by)))
        return false;
    if (cuts == CUTS_BETWEEN_HALVINGS)
        return a_half_sticks_out(carving, scrap);
    /* With the whole margin, it would find again the pieces that were cut from its edge. */
    if (!find_piece(&pair->b, scrap, NULL, carving->margin / 2, &zone))
        return !sh_node_encloses(&pair->b, centre);
    for (int side = 0; side < 2 * zone.count; side++) {
        ShHalfPlane within = sh_zone_side(&zone, side, carving->margin);
        ShConvex beyond;
        if (sh_convex_clip(scrap, sh_other_half(within), &beyond) &&
            sticks_out(carving, &beyond, cuts + 1))
            return true;
        sh_convex_clip(scrap, within, scrap);
    }
    return false;
}

bool sh_pair_inside(const ShPair *pair, ShMove move, double spare) {
    Carving carving = {pair, move, spare, pair->tolerance + SH_EDGE_THICKNESS};
    ShZone zone;
    ShConvex box;
    zone_of_inner(&zone, &pair->a.piece, &carving);
    sh_convex_box(&box, &zone, 0);
    return !sticks_out(&carving, &box, 0);
}
