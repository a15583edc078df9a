#include "core/exact/solid.h"

#include "core/group.h"

#define CURVE_ERROR (SH_TOLERANCE / 8)

static ShPiece upright_piece(ShExtent box) {
    return (ShPiece){sh_extent_centre(box),
                     {{{1, 0}, (box.x1 - box.x0) / 2}, {{0, 1}, (box.y1 - box.y0) / 2}},
                     0};
}

static SpritehitVector in_world(const ShNode *node, SpritehitVector in_frame) {
    return sh_plus(node->origin, sh_transform_linear(&node->sprite->to_world, in_frame));
}

static SpritehitVector in_frame(const ShNode *node, SpritehitVector point) {
    return sh_transform_linear(&node->sprite->to_frame, sh_minus(point, node->origin));
}

static ShSegment segment_along(SpritehitVector vector, double share) {
    double length = sh_length(vector);
    return (ShSegment){length > 0 ? (SpritehitVector){vector.x / length, vector.y / length}
                                  : (SpritehitVector){1, 0},
                       length * share};
}

/* A box of the frame, as it is placed. */
static ShPiece placed_box(const ShNode *node, ShExtent box) {
    const SpritehitMatrix *m = &node->sprite->to_world;
    return (ShPiece){in_world(node, sh_extent_centre(box)),
                     {segment_along((SpritehitVector){m->a, m->b}, (box.x1 - box.x0) / 2),
                      segment_along((SpritehitVector){m->c, m->d}, (box.y1 - box.y0) / 2)},
                     0};
}

/* The node has its axes and scale already. */
static void set_block(ShNode *node, ShBlock block) {
    node->block = block;
    node->full = block.full;
    node->piece.centre =
        in_world(node, (SpritehitVector){block.x + block.w * 0.5, block.y + block.h * 0.5});
    node->piece.sides[0].half = node->scale.x * block.w * 0.5;
    node->piece.sides[1].half = node->scale.y * block.h * 0.5;
}

static void set_edges(ShNode *node, ShRange range) {
    node->range = range;
    node->piece = placed_box(node, sh_edges_extent(&node->sprite->figure, node->edges, range));
    /* The thickness is across an edge, which in a skewed frame is further along a side. */
    double slant = fabs(sh_cross(node->piece.sides[0].axis, node->piece.sides[1].axis));
    for (int i = 0; i < 2; i++)
        node->piece.sides[i].half += 2 * SH_EDGE_THICKNESS / slant;
}

static bool set_edge(ShNode *node, uint32_t index, double thickness) {
    const SpritehitFigure *figure = &node->sprite->figure;
    SpritehitVector from = in_world(node, sh_figure_vertex(figure, node->edges, index));
    SpritehitVector to = in_world(node, sh_figure_vertex(figure, node->edges, index + 1));
    ShSegment along = segment_along(sh_minus(to, from), 0.5);
    ShSegment across = {sh_normal(along.axis), thickness};
    SpritehitVector centre = sh_times(sh_plus(from, to), 0.5);
    if (figure->kind == SPRITEHIT_POLYLINE) {
        along.half += thickness;
    } else if (thickness > 0) {
        SpritehitVector aside = sh_times(across.axis, across.half = thickness / 2);
        bool inwards =
            sh_is_curved(figure)
                ? sh_dot(aside,
                         sh_minus(in_world(node, (SpritehitVector){figure->w / 2, figure->h / 2}),
                                  centre)) > 0
                : sh_figure_holds(figure, in_frame(node, sh_plus(centre, aside)));
        centre = inwards ? sh_plus(centre, aside) : sh_minus(centre, aside);
    }
    node->piece = (ShPiece){centre, {along, across}, 0};
    node->full = true;
    return along.half > 0 || figure->kind == SPRITEHIT_POLYLINE;
}

static void set_parts(ShNode *node, ShRange range) {
    ShExtent box =
        sh_extent_add(sh_group(node->sprite)->extents[range.node],
                      sh_extent_at(sh_plus(node->origin, sh_group_offset(node->sprite))));
    node->range = range;
    node->piece = upright_piece(
        sh_extent_grow(box, node->method == SPRITEHIT_BY_PIXEL ? 1 : 4 * SH_EDGE_THICKNESS));
}

static bool set_part(ShNode *node, uint32_t index) {
    const ShSprite *group = node->sprite;
    ShSprite spare;
    bool any = sh_node_root(node, sh_group_part(group, index, &spare), node->method,
                            (SpritehitPixel){(int64_t)-node->origin.x, (int64_t)-node->origin.y});
    /* Below the root a node needs nothing of its sprite that a move changes. */
    node->sprite = &sh_group(group)->parts[index];
    return any;
}

static void set_mask(ShNode *node) {
    const SpritehitMask *mask = node->sprite->figure.mask;
    node->kind = SH_NODE_BLOCK;
    node->piece = placed_box(node, (ShExtent){0, 0, 2, 2});
    node->scale = (SpritehitVector){node->piece.sides[0].half, node->piece.sides[1].half};
    set_block(node, mask->blocks[0]);
}

static void set_one_piece(ShNode *node, ShPiece piece) {
    node->piece = piece;
    node->kind = SH_NODE_PIECE;
    node->full = true;
}

static void set_figure(ShNode *node, SpritehitMethod method, const SpritehitMatrix *matrix) {
    const SpritehitFigure *figure = &node->sprite->figure;
    ShExtent frame = {0, 0, figure->w, figure->h};
    if (method == SPRITEHIT_BY_BOX) {
        set_one_piece(node, upright_piece(sh_transform_extent(matrix, frame)));
    } else if (figure->mask) {
        node->origin = in_world(node, (SpritehitVector){figure->mask->x, figure->mask->y});
        set_mask(node);
    } else if (figure->kind == SPRITEHIT_RECT) {
        set_one_piece(node, placed_box(node, frame));
    } else if (method == SPRITEHIT_BY_SHAPE) {
        ShPiece box = placed_box(node, frame);
        set_one_piece(node, upright_piece(sh_extent_at(box.centre)));
        node->piece.radius = box.sides[0].half;
    } else {
        double most_scale = sqrt(matrix->a * matrix->a + matrix->b * matrix->b +
                                 matrix->c * matrix->c + matrix->d * matrix->d);
        ShRange all = sh_figure_edges(figure, CURVE_ERROR / most_scale);
        node->kind = SH_NODE_EDGES;
        node->edges = all.count;
        set_edges(node, all);
    }
}

bool sh_node_root(ShNode *node, const ShSprite *sprite, SpritehitMethod method,
                  SpritehitPixel base) {
    node->sprite = sprite;
    node->full = false;
    if (sprite->empty)
        return false;
    if (sprite->figure.kind == SPRITEHIT_GROUP) {
        node->kind = SH_NODE_PARTS;
        node->method = method;
        node->origin = (SpritehitVector){(double)-base.x, (double)-base.y};
        set_parts(node, (ShRange){0, sh_group(sprite)->count, 1});
    } else if (method == SPRITEHIT_BY_PIXEL) {
        SpritehitRect solid = sprite->solid;
        ShExtent box =
            sh_extent_of((SpritehitRect){solid.x - base.x, solid.y - base.y, solid.w, solid.h});
        node->origin = (SpritehitVector){box.x0, box.y0};
        if (sprite->only_moved)
            set_mask(node);
        else
            set_one_piece(node, upright_piece(box));
        return solid.w;
    } else {
        SpritehitMatrix matrix = sh_sprite_matrix(sprite, base);
        node->origin = (SpritehitVector){matrix.e, matrix.f};
        set_figure(node, method, &matrix);
    }
    return true;
}

int sh_node_split(const ShNode *node, double edge_thickness, ShNode children[2]) {
    if (node->kind == SH_NODE_BLOCK) {
        ShBlock halves[2];
        sh_block_split(node->sprite->figure.mask, &node->block, halves);
        for (int i = 0; i < 2; i++) {
            children[i] = *node;
            set_block(&children[i], halves[i]);
        }
        return 2;
    }
    int count = 0;
    for (int i = 0; i < 2; i++) {
        ShRange half = sh_range_half(node->range, i);
        ShNode *child = &children[count];
        *child = *node;
        if (half.count > 1)
            (node->kind == SH_NODE_EDGES ? set_edges : set_parts)(child, half);
        count += half.count > 1 || (half.count && (node->kind == SH_NODE_EDGES
                                                       ? set_edge(child, half.first, edge_thickness)
                                                       : set_part(child, half.first)));
    }
    return count;
}

bool sh_node_encloses(const ShNode *root, SpritehitVector point) {
    if (root->kind == SH_NODE_EDGES)
        return root->sprite->figure.kind != SPRITEHIT_POLYLINE &&
               sh_figure_holds(&root->sprite->figure, in_frame(root, point));
    SpritehitVector apart = sh_minus(point, root->piece.centre);
    if (root->kind != SH_NODE_PARTS || sh_group(root->sprite)->traits & SH_NO_OUTLINE ||
        fabs(apart.x) > root->piece.sides[0].half || fabs(apart.y) > root->piece.sides[1].half)
        return false;
    ShNode children[2];
    for (int i = 0, count = sh_node_split(root, 0, children); i < count; i++)
        if (sh_node_encloses(&children[i], point))
            return true;
    return false;
}

bool sh_node_some_point(const ShNode *node, SpritehitVector *point) {
    *point = node->piece.centre;
    ShNode children[2];
    for (int i = 0, count = node->full ? 0 : sh_node_split(node, SH_EDGE_THICKNESS, children);
         i < count; i++)
        if (sh_node_some_point(&children[i], point))
            return true;
    return node->full;
}
