/* Godot 4 scenes: where each node stands, what it is called, and what places it. */
#include "base/path.h"
#include "level/format.h"
#include "level/godot/placer.h"

#include <string.h>

enum { DEEPEST_NODE = 500, MAX_PATH_BYTES = 1 << 28 };

/* What a type of node does to those below it. */
typedef enum Space { FLAT, PLAIN, ELSEWHERE, UNKNOWN } Space;

static bool is_among(const char *type, const char *types) {
    size_t length = strlen(type);
    for (const char *at = types; length && (at = strstr(at, type)); at++)
        if (at[-1] == ' ' && at[length] == ' ')
            return true;
    return false;
}

static Space space_of(const char *type) {
    if (path_ends_in(type, "3D") ||
        is_among(
            type,
            " CanvasLayer ParallaxBackground Parallax2D SubViewport Window GridMap Popup PopupMenu PopupPanel AcceptDialog ConfirmationDialog FileDialog "))
        return ELSEWHERE;
    if (is_among(
            type,
            " Node Timer AnimationPlayer AnimationTree AudioStreamPlayer HTTPRequest MultiplayerSpawner MultiplayerSynchronizer NavigationAgent2D ResourcePreloader ShaderGlobalsOverride WorldEnvironment "))
        return PLAIN;
    return path_ends_in(type, "2D") ||
                   is_among(
                       type,
                       " TileMap TileMapLayer CanvasGroup CanvasModulate BackBufferCopy ParallaxLayer TouchScreenButton ")
               ? FLAT
               : UNKNOWN;
}

/* Files hold 1.5708 for a quarter turn, which would make shapes that lie edge to edge overlap. */
static SpritehitVector direction_of(double radians) {
    double quarters = round(radians / (SH_PI / 2));
    return fabs(radians - quarters * SH_PI / 2) < 1e-4
               ? sh_direction(90 * quarters)
               : (SpritehitVector){cos(radians), sin(radians)};
}

static SpritehitMatrix local_matrix(const Node *node) {
    double rotation = variant_number(node_get(node, "rotation"), 0);
    SpritehitVector scale = variant_vector(node_get(node, "scale"), 1);
    SpritehitVector at = variant_vector(node_get(node, "position"), 0);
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

static void inherit(Placed *placed, Space space, Arena *arena) {
    const Node *node = placed->node;
    if (space == PLAIN || node_flag(node, "top_level", false)) {
        placed->matrix = SH_IDENTITY;
        placed->refusal = NULL;
    }
    double repeat = variant_number(node_get(node, "texture_repeat"), REPEAT_AS_PARENT);
    placed->repeat = space == PLAIN                                      ? REPEAT_OFF
                     : repeat >= REPEAT_OFF && repeat <= REPEAT_MIRRORED ? (int)repeat
                                                                         : placed->repeat;
    placed->hidden = space != PLAIN && (placed->hidden || !node_flag(node, "visible", true));
    if (node->failure) {
        placed->refusal = node->failure;
    } else if (space == UNKNOWN) {
        placed->refusal = arena_format(
            arena,
            "it lies below a %s, and where a Control or an unknown type of node puts things is not read",
            node->type);
    } else if (space == FLAT && other_transform(node)) {
        placed->refusal = arena_format(arena, "the property %s of %s is not read",
                                       other_transform(node), placed->path);
    } else if (space == FLAT) {
        SpritehitMatrix local = local_matrix(node);
        placed->matrix = sh_compose(&placed->matrix, &local);
    }
}

static uint32_t label_node(Scene *scene, const Placed *placed) {
    const Node *node = placed->node;
    uint32_t chain = placed->labels;
    for (const Mention *mention = node->mentions; mention; mention = mention->earlier) {
        const Variant *groups = property(mention->section->header, "groups");
        for (size_t i = 0; variant_item(groups, i); i++)
            chain = scene_label(scene, LABEL_GROUP, variant_text(&groups->items[i], ""), chain);
        chain =
            scene_label(scene, LABEL_INSTANCE, mention->instance ? mention->instance : "", chain);
    }
    /* The root's children are as near as a scene comes to layers. */
    chain = scene_label(scene, placed->depth == 2 ? LABEL_LAYER : LABEL_GROUP, placed->path, chain);
    return scene_label(scene, LABEL_NAME, node->name,
                       scene_label(scene, LABEL_CLASS, node->type, chain));
}

const char *godot_child_path(GodotPlacer *placer, const Placed *parent, const char *name) {
    Arena *arena = &placer->parts.scene->arena;
    const char *path = !parent->path                ? "."
                       : !strcmp(parent->path, ".") ? arena_string(arena, name)
                                                    : path_join(arena, parent->path, name);
    placer->path_bytes += strlen(path);
    return path;
}

Resource godot_follow(GodotPlacer *placer, const Variant *reference) {
    Resource resource = resources_follow(placer->tree.resources, reference);
    if (resource.failure)
        parts_refuse(&placer->parts, "%s", resource.failure);
    return resource.failure ? (Resource){0} : resource;
}

bool godot_finish(GodotPlacer *placer, const Placed *placed, Aspect aspect, SceneEntry entry) {
    if (!parts_any(&placer->parts))
        return true;
    if (placed->refusal)
        parts_refuse(&placer->parts, "%s", placed->refusal);
    if (!entry.layer) {
        entry.name = entry.where = placed->path;
        entry.title = *placed->path == '.'
                          ? arena_string(&placer->parts.scene->arena, placed->node->name)
                          : placed->path;
        entry.found_at = arena_format(&placer->parts.scene->arena, "node %s, at %.6g,%.6g",
                                      placed->path, placed->matrix.e, placed->matrix.f);
    }
    entry.labels = placed->labels;
    entry.line = placed->line;
    entry.aspects = 1U << aspect;
    return parts_finish(&placer->parts, entry, placer->error);
}

static bool refuse_mesh(GodotPlacer *placer, const Placed *placed) {
    parts_refuse(&placer->parts, "a mesh (%s) is not read", placed->node->type);
    return godot_finish_art(placer, placed);
}

/* It could hold anything. */
static bool refuse_instance(GodotPlacer *placer, const Placed *placed) {
    for (Aspect aspect = ASPECT_ART; aspect <= ASPECT_AREA; aspect++) {
        parts_refuse(&placer->parts, "%s", placed->node->failure);
        if (!godot_finish(placer, placed, aspect, (SceneEntry){0}))
            return false;
    }
    return true;
}

static const struct {
    const char *type;
    bool (*place)(GodotPlacer *placer, const Placed *placed);
} TYPES[] = {
    {"Sprite2D", godot_place_sprite},
    {"AnimatedSprite2D", godot_place_animation},
    {"Polygon2D", godot_place_polygon},
    {"CollisionShape2D", godot_place_shape},
    {"CollisionPolygon2D", godot_place_outline},
    {"TileMapLayer", godot_place_tile_layer},
    {"TileMap", godot_place_tile_map},
    {"MeshInstance2D", refuse_mesh},
    {"MultiMeshInstance2D", refuse_mesh},
};

bool godot_place(GodotPlacer *placer, const Placed *parent, const Node *node) {
    Scene *scene = placer->parts.scene;
    Space space = space_of(node->type);
    Placed placed = *parent;
    placed.node = node;
    placed.parent_type = parent->node ? parent->node->type : "";
    placed.path = godot_child_path(placer, parent, node->name);
    placed.line = node->line ? node->line : parent->line;
    if (++placed.depth > DEEPEST_NODE || placer->path_bytes > MAX_PATH_BYTES)
        return FAIL(placer->error,
                    "its nodes are past the limit of %d levels, or of 256 MiB for all their paths",
                    DEEPEST_NODE);
    if (space == ELSEWHERE)
        return true;
    inherit(&placed, space, &scene->arena);
    placed.labels = label_node(scene, &placed);
    scene->root_labels = parent->node ? scene->root_labels : placed.labels;
    int type = words_find(WORDS_OF(TYPES), node->type, strlen(node->type));
    bool ok = node->failure ? refuse_instance(placer, &placed)
                            : type < 0 || TYPES[type].place(placer, &placed);
    for (const Node *child = node->first_child; ok && child; child = child->next)
        ok = godot_place(placer, &placed, child);
    return ok;
}

static bool read_scene(Level *level, LevelText *text, Error *error) {
    GodotFile file = {.path = level->file};
    GodotPlacer placer = {{text->library, .file = &file}, .error = error};
    bool ok = godot_read(&file, &text->document, &placer.tree.arena, error);
    if (ok && !strcmp(file.sections->tag, "gd_scene")) {
        placer.parts.scene = level_add_editor_scene(level);
        const Node *root = tree_add(&placer.tree, &file, error);
        ok = root && godot_place(&placer, &(Placed){.matrix = SH_IDENTITY}, root);
    }
    parts_free(&placer.parts);
    tree_free(&placer.tree);
    return ok;
}

static bool is_godot(const LevelText *text) {
    const Document *document = &text->document;
    return godot_is_binary(document) ||
           ((document->first == '[' || document->first == ';') && strstr(document->text, "[gd_"));
}

const LevelFormat GODOT_FORMAT = {.name = "a Godot scene",
                                  .endings = ".tscn",
                                  .recognises = is_godot,
                                  .read = read_scene,
                                  .library_new = resources_new,
                                  .library_free = resources_free};
