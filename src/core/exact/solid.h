/*
 * Any sprite as a tree of pieces, made as it is walked. A node that is not full only bounds those
 * below it. A mask's leaves are its full blocks. A polygon's or a curve's are its edges, so what it
 * encloses has to be asked for apart.
 */
#pragma once

#include "core/blocks.h"
#include "core/exact/zone.h"
#include "core/sprite.h"

/* An overlap that a move of this length undoes is only a touch. */
#define SH_TOLERANCE (1.0 / 256)

/*
 * Far below the tolerance and far above rounding. An edge is this thick towards its inside, and a
 * line to both sides, so that neither can hide in the seam between two pieces.
 */
#define SH_EDGE_THICKNESS 0x1p-20

typedef enum ShNodeKind { SH_NODE_PIECE, SH_NODE_BLOCK, SH_NODE_EDGES, SH_NODE_PARTS } ShNodeKind;

typedef struct ShNode {
    ShPiece piece;
    const ShSprite *sprite;
    SpritehitVector origin; /* of its frame; for parts, of the world */
    union {
        struct {
            ShBlock block;
            SpritehitVector scale; /* of a texel along each side */
        };
        struct {
            ShRange range;
            uint32_t edges;
            SpritehitMethod method;
        };
    };
    ShNodeKind kind;
    bool full;
} ShNode;

/*
 * The solid that the method sees, measured from `base`. False if there is none. By pixel, the
 * sprite must have the trait SH_SNAPS.
 */
bool sh_node_root(ShNode *node, const ShSprite *sprite, SpritehitMethod method,
                  SpritehitPixel base);
/* Of one that is not full. Returns how many children it has, up to two. */
int sh_node_split(const ShNode *node, double edge_thickness, ShNode children[2]);

/* Whether a polygon or a curve of this root has the point within it. */
bool sh_node_encloses(const ShNode *root, SpritehitVector point);
/* False if it has no piece. */
bool sh_node_some_point(const ShNode *node, SpritehitVector *point);

static inline double sh_node_size(const ShNode *node) {
    return node->piece.sides[0].half + node->piece.sides[1].half + node->piece.radius;
}
