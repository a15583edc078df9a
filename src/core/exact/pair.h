/* Two solids, and the questions that every method but a plain scan of pixels comes down to. */
#pragma once

#include "core/exact/solid.h"

/* A time that stands for no contact, since a slide ends at 1. */
#define SH_NO_CONTACT 1.0

typedef struct ShPair {
    ShNode a, b;
    SpritehitPixel base; /* that they are measured from */
    double rounding;     /* a length below this is 0 */
    double tolerance;    /* an overlap that a move of this length undoes is a touch */
    bool has_outline;
} ShPair;

/* `a` is moved, and then slides. */
typedef struct ShMove {
    SpritehitVector by, slide;
} ShMove;

/* False if one of them has no solid. See sh_node_root. */
bool sh_pair_init(ShPair *pair, const ShSprite *a, const ShSprite *b, SpritehitMethod method);

/* ---- descent.c: the best two pieces, one of each ---- */

typedef struct ShDescent {
    /* Of two pieces; or of two bounds, and then no more than that of any pieces within them. */
    double (*score)(const struct ShDescent *descent, const ShNode *a, const ShNode *b);
    ShMove move;
    double edge_thickness;
    double best;   /* only a score below this counts */
    double enough; /* a score below this ends the search */
    ShPiece a, b;  /* that have the best */
} ShDescent;

/* Whether it found a better one. */
bool sh_descend(ShDescent *descent, const ShNode *a, const ShNode *b);

/* The further moves of `a` at which it meets `b` at some time of its slide. */
static inline void sh_zone_of_move(ShZone *zone, const ShPiece *a, const ShPiece *b, ShMove move) {
    sh_zone_between(zone, a, b, move.by);
    sh_zone_sweep(zone, sh_times(move.slide, -1));
}

/* Scores: minus how deep two pieces overlap, and the distance between them. */
double sh_score_separation(const ShDescent *descent, const ShNode *a, const ShNode *b);
double sh_score_distance(const ShDescent *descent, const ShNode *a, const ShNode *b);

/* Whether some two pieces overlap by more than `depth`, which may be negative. */
bool sh_pieces_overlap(const ShNode *a, const ShNode *b, ShMove move, double depth);

/* ---- overlap.c ---- */

typedef enum ShMeeting { SH_APART, SH_TOUCHING, SH_OVERLAPPING } ShMeeting;

/* Those that are apart are so by the tolerance or more. `point` lies in both, if they overlap. */
ShMeeting sh_pair_meeting(const ShPair *pair, ShMove move, SpritehitVector *point);

/* ---- distance.c: for two that do not overlap ---- */

/* A gap below this is a collision. */
double sh_pair_limit(const ShPair *pair, const SpritehitQuery *query);
/* The gap if it is below `limit`, else `limit`. With `any`, just some distance that is. */
double sh_pair_gap(const ShPair *pair, double limit, bool any);
/* When the slide first makes them collide; else SH_NO_CONTACT. They may overlap from the start. */
double sh_pair_contact(const ShPair *pair, ShMove move, const SpritehitQuery *query);

/* ---- inside.c ---- */

/* Whether `a` stays within `b` all through its slide, with `spare` to spare. */
bool sh_pair_inside(const ShPair *pair, ShMove move, double spare);

/* ---- stuck.c ---- */

/* Whether they overlap at every move within `radius` of this one. It may say false when they do. */
bool sh_pair_is_stuck(const ShPair *pair, SpritehitVector move, double radius);
