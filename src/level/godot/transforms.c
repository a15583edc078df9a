/* Where a node stands: by its own transform, on a path, at a Control's offsets, or by remote. */
#include "base/path.h"
#include "level/godot/placer.h"

#include <string.h>

enum { NUMBERS_PER_CURVE_POINT = 6, STEPS_PER_CURVE_PIECE = 128 };

static bool is_among(const char *type, const char *types) {
    size_t length = strlen(type);
    for (const char *at = types; length && (at = strstr(at, type)); at++)
        if (at[-1] == ' ' && at[length] == ' ')
            return true;
    return false;
}

Space godot_space_of(const char *type) {
    if (ends_in_any(type, "3D GridMap"))
        return DEEP;
    if (!strcmp(type, "SubViewport"))
        return VIEWPORT;
    if (is_among(
            type,
            " CanvasLayer ParallaxBackground Parallax2D Window Popup PopupMenu PopupPanel AcceptDialog ConfirmationDialog FileDialog "))
        return ELSEWHERE;
    if (is_among(
            type,
            " Node Timer AnimationPlayer AnimationTree AudioStreamPlayer HTTPRequest MultiplayerSpawner MultiplayerSynchronizer NavigationAgent2D ResourcePreloader ShaderGlobalsOverride WorldEnvironment "))
        return PLAIN;
    if (ends_in_any(type, "2D") ||
        is_among(
            type,
            " TileMap TileMapLayer CanvasGroup CanvasModulate BackBufferCopy ParallaxLayer TouchScreenButton "))
        return FLAT;
    if (ends_in_any(type, "Container") ||
        is_among(
            type,
            " Control Button CheckBox CheckButton ColorRect ItemList Label LineEdit NinePatchRect Panel ProgressBar ReferenceRect RichTextLabel TextEdit TextureButton TextureProgressBar TextureRect VideoStreamPlayer "))
        return CONTROL;
    return UNKNOWN;
}

/* Files hold 1.5708 for a quarter turn, which would make shapes that lie edge to edge overlap. */
static SpritehitVector direction_of(double radians) {
    double quarters = round(radians / (SH_PI / 2));
    return fabs(radians - quarters * SH_PI / 2) < 1e-4
               ? sh_direction(90 * quarters)
               : (SpritehitVector){cos(radians), sin(radians)};
}

static SpritehitMatrix matrix_at(const Node *node, SpritehitVector at, double rotation) {
    SpritehitVector scale = variant_vector(node_get(node, "scale"), 1);
    SpritehitVector x = sh_times(direction_of(rotation), scale.x);
    SpritehitVector y = sh_times(
        sh_normal(direction_of(rotation + variant_number(node_get(node, "skew"), 0))), scale.y);
    return (SpritehitMatrix){x.x, x.y, y.x, y.y, at.x, at.y};
}

/* The editor writes none of these, but loads them. */
static const char *other_transform(const Node *node) {
    static const char *const KEYS[] = {"transform",       "rotation_degrees", "global_position",
                                       "global_rotation", "global_scale",     "global_transform"};
    for (size_t i = 0; i < COUNT_OF(KEYS); i++)
        if (node_get(node, KEYS[i]))
            return KEYS[i];
    return NULL;
}

/* A curve's point is its handle in, its handle out, and its position. */
static SpritehitVector along_piece(const double *from, double t) {
    const double *to = from + NUMBERS_PER_CURVE_POINT;
    double eased = t * t * (3 - 2 * t);
    double leaving = 3 * (1 - t) * (1 - t) * t;
    double arriving = 3 * (1 - t) * t * t;
    return (SpritehitVector){
        from[4] + (to[4] - from[4]) * eased + from[2] * leaving + to[0] * arriving,
        from[5] + (to[5] - from[5]) * eased + from[3] * leaving + to[1] * arriving};
}

/* It stops at the curve's ends. False if the curve has no length. */
static bool walk_curve(const Variant *points, double progress, SpritehitVector *at,
                       SpritehitVector *forward) {
    size_t count = points && points->numbers ? points->count / NUMBERS_PER_CURVE_POINT : 0;
    bool has_length = false;
    for (size_t piece = 0; piece + 1 < count; piece++) {
        const double *from = points->numbers + piece * NUMBERS_PER_CURVE_POINT;
        for (int i = 0; i < STEPS_PER_CURVE_PIECE; i++) {
            SpritehitVector start = along_piece(from, (double)i / STEPS_PER_CURVE_PIECE);
            SpritehitVector step =
                sh_minus(along_piece(from, (i + 1.0) / STEPS_PER_CURVE_PIECE), start);
            double length = sh_length(step);
            if (!(length > 0))
                continue;
            has_length = true;
            *forward = sh_times(step, 1 / length);
            *at = sh_plus(start, sh_times(*forward, fmin(fmax(progress, 0), length)));
            progress -= length;
            if (progress <= 0)
                return true;
        }
    }
    return has_length;
}

static SpritehitMatrix flat_matrix(GodotPlacer *placer, const Node *node, const char **refusal) {
    SpritehitVector at = variant_vector(node_get(node, "position"), 0);
    double rotation = variant_number(node_get(node, "rotation"), 0);
    if (strcmp(node->type, "PathFollow2D") != 0 || !node->parent ||
        strcmp(node->parent->type, "Path2D") != 0)
        return matrix_at(node, at, rotation);
    Resource curve = resources_follow(placer->tree.resources, node_get(node->parent, "curve"));
    if (curve.failure)
        *refusal = curve.failure;
    SpritehitVector forward;
    if (!walk_curve(dictionary_get(property(curve.body, "_data"), "points"),
                    variant_number(node_get(node, "progress"), 0), &at, &forward))
        return matrix_at(node, at, rotation);
    if (node_flag(node, "rotates", true))
        rotation = atan2(forward.y, forward.x);
    else
        forward = (SpritehitVector){1, 0};
    at = sh_plus(at, sh_times(forward, variant_number(node_get(node, "h_offset"), 0)));
    at = sh_plus(at, sh_times(sh_normal(forward), variant_number(node_get(node, "v_offset"), 0)));
    /* Summing the steps leaves errors that would carry an edge into the next pixel. */
    return matrix_at(node, (SpritehitVector){round(at.x * 4096) / 4096, round(at.y * 4096) / 4096},
                     rotation);
}

/* The corner of a bare Control does not depend on its far anchors, as it has no least size. */
static bool is_at_plain_offsets(const Node *node) {
    bool is_bare = !strcmp(node->type, "Control") && !node_get(node, "custom_minimum_size");
    bool stretches =
        node_flag(node, "anchor_right", false) || node_flag(node, "anchor_bottom", false);
    return !(node->parent && ends_in_any(node->parent->type, "Container")) &&
           !node_flag(node, "anchor_left", false) && !node_flag(node, "anchor_top", false) &&
           !node_get(node, "pivot_offset_ratio") && (is_bare || !stretches);
}

static SpritehitMatrix control_matrix(const Node *node) {
    SpritehitVector pivot = variant_vector(node_get(node, "pivot_offset"), 0);
    SpritehitVector corner = {variant_number(node_get(node, "offset_left"), 0),
                              variant_number(node_get(node, "offset_top"), 0)};
    SpritehitMatrix about_pivot =
        matrix_at(node, sh_plus(corner, pivot), variant_number(node_get(node, "rotation"), 0));
    return sh_compose(&about_pivot, &(SpritehitMatrix){1, 0, 0, 1, -pivot.x, -pivot.y});
}

void godot_transform(GodotPlacer *placer, Placed *placed, Space space) {
    const Node *node = placed->node;
    /* Remotes are applied before there is a scene, and keep no refusal's text. */
    Arena *arena = placer->parts.scene ? &placer->parts.scene->arena : &placer->tree.arena;
    SpritehitMatrix local = SH_IDENTITY;
    if (space == PLAIN || node_flag(node, "top_level", false)) {
        placed->matrix = SH_IDENTITY;
        placed->refusal = NULL;
    }
    if (node->refusal)
        placed->refusal = node->refusal;
    else if (node->moved)
        local = *node->moved;
    else if (space == UNKNOWN)
        placed->refusal = arena_format(
            arena, "it lies below a %s, and where that type of node puts things is not read",
            node->type);
    else if (space == CONTROL && !is_at_plain_offsets(node))
        placed->refusal = arena_format(
            arena, "it lies below a %s, and where anchors or a Container put a Control is not read",
            node->type);
    else if (space == CONTROL)
        local = control_matrix(node);
    else if (space == FLAT && other_transform(node))
        placed->refusal = arena_format(arena, "the property %s of %s is not read",
                                       other_transform(node), placed->path);
    else if (space == FLAT)
        local = flat_matrix(placer, node, &placed->refusal);
    placed->matrix = sh_compose(&placed->matrix, &local);
}

static Placed stand(GodotPlacer *placer, const Node *node, int depth) {
    if (!node || depth > DEEPEST_NODE)
        return (Placed){.matrix = SH_IDENTITY};
    Placed placed = stand(placer, node->parent, depth + 1);
    placed.node = node;
    placed.path = node->name;
    godot_transform(placer, &placed, godot_space_of(node->type));
    return placed;
}

static bool holds(const Node *above, const Node *node) {
    for (int depth = 0; node && node != above && depth < DEEPEST_NODE; depth++)
        node = node->parent;
    return node == above;
}

static SpritehitVector axis_of(SpritehitVector direction, SpritehitVector length) {
    if (sh_length(direction) == 0)
        return direction;
    return sh_times(direction, sh_length(length) / sh_length(direction));
}

/* What the remote does not update stays as the target has it. */
static SpritehitMatrix blend(const Node *remote, const SpritehitMatrix *pushed,
                             const SpritehitMatrix *own) {
    const SpritehitMatrix *at = node_flag(remote, "update_position", true) ? pushed : own;
    const SpritehitMatrix *turn = node_flag(remote, "update_rotation", true) ? pushed : own;
    const SpritehitMatrix *size = node_flag(remote, "update_scale", true) ? pushed : own;
    SpritehitVector x =
        axis_of((SpritehitVector){turn->a, turn->b}, (SpritehitVector){size->a, size->b});
    SpritehitVector y =
        axis_of((SpritehitVector){turn->c, turn->d}, (SpritehitVector){size->c, size->d});
    /* Godot takes a mirror to be a negative scale along y, so it goes wherever the scale goes. */
    if (size != turn && size->a * size->d < size->b * size->c)
        y = sh_times(y, -1);
    return (SpritehitMatrix){x.x, x.y, y.x, y.y, at->e, at->f};
}

static void push_transform(GodotPlacer *placer, Node *remote) {
    const Variant *path = variant_item(node_get(remote, "remote_path"), 0);
    Node *target = tree_follow(&placer->tree, remote, variant_text(path, ""));
    if (!target || godot_space_of(target->type) != FLAT || holds(target, remote) ||
        holds(remote, target))
        return;
    bool is_global = node_flag(remote, "use_global_coordinates", true);
    Placed from = {remote, remote->name, .matrix = SH_IDENTITY};
    Placed frame = {.matrix = SH_IDENTITY};
    if (is_global)
        from = stand(placer, remote, 0);
    else
        godot_transform(placer, &from, FLAT);
    if (is_global && !node_flag(target, "top_level", false))
        frame = stand(placer, target->parent, 0);
    Placed own = {target, target->name, .matrix = frame.matrix};
    godot_transform(placer, &own, FLAT);
    SpritehitMatrix inverse;
    if (from.refusal) {
        target->refusal = "it is moved by a RemoteTransform2D whose own place is not known";
    } else if (sh_invert(&frame.matrix, &inverse)) {
        SpritehitMatrix blended = blend(remote, &from.matrix, &own.matrix);
        blended.e -= frame.matrix.e;
        blended.f -= frame.matrix.f;
        SpritehitMatrix local = sh_compose(&inverse, &blended);
        target->moved = arena_copy(&placer->tree.arena, &local, sizeof local);
    }
}

void godot_apply_remotes(GodotPlacer *placer, Node *node, int depth) {
    if (!strcmp(node->type, "RemoteTransform2D"))
        push_transform(placer, node);
    for (Node *child = node->first_child; child && depth < DEEPEST_NODE; child = child->next)
        godot_apply_remotes(placer, child, depth + 1);
}
