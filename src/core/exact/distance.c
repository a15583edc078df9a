/* How near two solids are: in space for the gap, and in time for a slide. */
#include "core/exact/pair.h"

double sh_pair_limit(const ShPair *pair, const SpritehitQuery *query) {
    double least = query->touching        ? sh_most(pair->tolerance, pair->rounding)
                   : query->clearance > 0 ? pair->rounding
                                          : 0;
    return sh_most(query->clearance - pair->rounding, least);
}

double sh_pair_gap(const ShPair *pair, double limit, bool any) {
    ShDescent descent = {sh_score_distance, .best = limit, .enough = any ? limit : pair->rounding};
    return sh_descend(&descent, &pair->a, &pair->b) && descent.best < pair->rounding ? 0
                                                                                     : descent.best;
}

typedef struct Approach {
    ShDescent descent;
    double limit;     /* two pieces count if the slide brings them nearer than this */
    double clearance; /* and meet once they are this near: tolerances are no part of when */
} Approach;

static double score_time(const ShDescent *descent, const ShNode *a, const ShNode *b) {
    const Approach *approach = (const Approach *)descent;
    ShZone zone;
    sh_zone_of_move(&zone, &a->piece, &b->piece, descent->move);
    if (sh_zone_separation(&zone) >= approach->limit ||
        (approach->limit > 0 && sh_zone_distance(&zone) >= approach->limit))
        return INFINITY;
    sh_zone_between(&zone, &a->piece, &b->piece, descent->move.by);
    return sh_zone_entry(&zone, descent->move.slide, approach->clearance, a->full && b->full);
}

/* The share of the slide after which they must be apart. The rest would only cost precision. */
static double share_that_matters(const ShPair *pair, ShMove move, double limit) {
    SpritehitVector apart = sh_minus(sh_minus(pair->b.piece.centre, pair->a.piece.centre), move.by);
    double enough = sh_length(apart) + sh_node_size(&pair->a) + sh_node_size(&pair->b) + limit + 1;
    return sh_least(1, exp2(ceil(log2(enough / sh_length(move.slide)))));
}

double sh_pair_contact(const ShPair *pair, ShMove move, const SpritehitQuery *query) {
    double limit = sh_pair_limit(pair, query);
    double share = share_that_matters(pair, move, limit);
    move.slide = sh_times(move.slide, share);
    if (pair->has_outline && sh_pair_meeting(pair, (ShMove){.by = move.by}, NULL) == SH_OVERLAPPING)
        return 0;
    Approach approach = {{score_time, move, 0, SH_NO_CONTACT, .enough = 0x1p-900},
                         limit > 0 ? limit : -(pair->tolerance + pair->rounding),
                         query->clearance};
    bool met = sh_descend(&approach.descent, &pair->a, &pair->b);
    /* Pieces that are thinner than the tolerance meet only as a whole. */
    if (!met && limit == 0 && pair->tolerance > 0 &&
        sh_pair_meeting(pair, move, NULL) == SH_OVERLAPPING) {
        approach.limit = pair->rounding;
        met = sh_descend(&approach.descent, &pair->a, &pair->b);
    }
    return met ? approach.descent.best * share : SH_NO_CONTACT;
}
