/* Godot 4 scenes: where each node stands, what it is called, and what places it. */
#include "base/path.h"
#include "level/format.h"
#include "level/godot/placer.h"

#include <string.h>

enum { MAX_PATH_BYTES = 1 << 28 };

/* What a type of node does to those below it. */
typedef enum Space {
    FLAT,      /* it moves them by its transform */
    PLAIN,     /* it has no transform, so they start again at the origin */
    ELSEWHERE, /* it draws them apart from the level, as on the screen */
    VIEWPORT,  /* they are a level of their own */
    DEEP,      /* it is a 3D node */
    UNKNOWN,
} Space;

static bool is_among(const char *type, const char *types) {
    size_t length = strlen(type);
    for (const char *at = types; length && (at = strstr(at, type)); at++)
        if (at[-1] == ' ' && at[length] == ' ')
            return true;
    return false;
}

static Space space_of(const char *type) {
    if (path_ends_in(type, "3D GridMap"))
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
    if (path_ends_in(type, "2D") ||
        is_among(
            type,
            " TileMap TileMapLayer CanvasGroup CanvasModulate BackBufferCopy ParallaxLayer TouchScreenButton "))
        return FLAT;
    return UNKNOWN;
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
    placed->is_elsewhere = placed->is_elsewhere || space == ELSEWHERE;
    if (space == PLAIN || node_flag(node, "top_level", false)) {
        placed->matrix = SH_IDENTITY;
        placed->refusal = NULL;
    }
    double repeat = variant_number(node_get(node, "texture_repeat"), REPEAT_AS_PARENT);
    placed->repeat = space == PLAIN                                      ? REPEAT_OFF
                     : repeat >= REPEAT_OFF && repeat <= REPEAT_MIRRORED ? (int)repeat
                                                                         : placed->repeat;
    placed->hidden = space != PLAIN && (placed->hidden || !node_flag(node, "visible", true));
    if (space == UNKNOWN) {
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

uint32_t godot_label_instance(GodotPlacer *placer, const char *name, const GodotFile *file,
                              uint32_t chain) {
    Scene *scene = placer->parts.scene;
    if (file && table_add(&placer->instanced, file->path, strlen(file->path)))
        LIST_ADD(&placer->level->instanced, file->path);
    const char *stem = arena_text(&placer->tree.arena, name, (size_t)(path_extension(name) - name));
    return scene_label(scene, LABEL_INSTANCE, name, scene_label(scene, LABEL_GROUP, stem, chain));
}

static uint32_t label_node(GodotPlacer *placer, const Placed *placed) {
    Scene *scene = placer->parts.scene;
    const Node *node = placed->node;
    uint32_t chain = placed->labels;
    for (const Mention *mention = node->mentions; mention; mention = mention->earlier) {
        const Variant *groups = property(mention->section->header, "groups");
        for (size_t i = 0; variant_item(groups, i); i++)
            chain = scene_label(scene, LABEL_GROUP, variant_text(&groups->items[i], ""), chain);
        if (mention->instance)
            chain = godot_label_instance(placer, mention->instance, mention->file, chain);
    }
    /* The root's children are as near as a scene comes to layers. */
    chain = scene_label(scene, placed->depth == 2 ? LABEL_LAYER : LABEL_GROUP, placed->path, chain);
    return scene_label(scene, LABEL_NAME, node->name,
                       scene_label(scene, LABEL_CLASS, node->type, chain));
}

const char *godot_child_path(GodotPlacer *placer, const Placed *parent, const char *name) {
    Arena *arena = &placer->parts.scene->arena;
    bool is_below_root = !strcmp(parent->path, ".");
    const char *path =
        is_below_root ? arena_string(arena, name) : path_join(arena, parent->path, name);
    placer->path_bytes += strlen(path);
    return path;
}

Resource godot_follow(GodotPlacer *placer, const Variant *reference) {
    Resource resource = resources_follow(placer->tree.resources, reference);
    if (resource.failure)
        parts_refuse(&placer->parts, "%s", resource.failure);
    return resource.failure ? (Resource){0} : resource;
}

Resource godot_follow_text(GodotPlacer *placer, const Variant *reference) {
    Resource resource = godot_follow(placer, reference);
    if (resource.path)
        parts_refuse(&placer->parts,
                     "%s is made by a plug-in's importer, and is not read; save it as a .tres",
                     resource.path);
    return resource.path ? (Resource){0} : resource;
}

bool godot_finish(GodotPlacer *placer, const Placed *placed, Aspect aspect, SceneEntry entry) {
    if (!parts_any(&placer->parts))
        return true;
    if (placed->refusal)
        parts_refuse(&placer->parts, "%s", placed->refusal);
    if (!entry.layer) {
        entry.name = entry.where = placed->path;
        entry.thing = placed->thing;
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

/* A body, an area, a marker, or a node with art of its own. */
static bool is_a_thing_by_type(const char *type) {
    return path_ends_in(type, "Body2D PhysicalBone2D Area2D Marker2D Sprite2D MeshInstance2D") ||
           !strcmp(type, "Polygon2D");
}

static bool is_a_thing(const Node *node, const Placed *parent) {
    bool is_instance = parent->holds_scene_tile;
    for (const Mention *mention = node->mentions; mention; mention = mention->earlier)
        is_instance = is_instance || mention->instance;
    return is_instance ? !node->holds_tiles : is_a_thing_by_type(node->type);
}

/* A node may have no part at all, so its thing leads with an entry that has only its labels. */
static bool begin_thing(GodotPlacer *placer, Placed *placed, Space space) {
    Scene *scene = placer->parts.scene;
    SpritehitVector anchor = {placed->matrix.e, placed->matrix.f};
    bool is_root = !strcmp(placed->path, ".");
    SceneEntry lead = {
        placed->path,
        placed->path,
        .title = is_root ? arena_string(&scene->arena, placed->node->name) : placed->path,
        arena_format(&scene->arena, "node %s, at %.6g,%.6g", placed->path, anchor.x, anchor.y),
        .labels = placed->labels,
        .line = placed->line};
    if (!scene_add(scene, lead, placer->error))
        return false;
    Thing *thing = scene_last_thing(scene);
    thing->anchor = anchor;
    thing->holder = placed->thing;
    thing->refusal = placed->refusal;
    thing->is_node = true;
    thing->is_elsewhere = placed->is_elsewhere || space != FLAT;
    placed->thing = (uint32_t)scene->things.count;
    return true;
}

static bool place_own_parts(GodotPlacer *placer, const Placed *placed) {
    const Node *node = placed->node;
    if (placed->is_elsewhere)
        return true;
    if (node->failure) {
        error_set(placer->error, "%s could hold anything, as its scene cannot be read: %s",
                  placed->path, node->failure);
        placer->error->line = placed->line;
        return false;
    }
    int type = words_find(WORDS_OF(TYPES), node->type, strlen(node->type));
    return type < 0 || TYPES[type].place(placer, placed);
}

static bool place_subtree(GodotPlacer *placer, Placed placed, Space space, bool is_thing) {
    Scene *scene = placer->parts.scene;
    inherit(&placed, space, &scene->arena);
    placed.labels = label_node(placer, &placed);
    bool ok =
        (!is_thing || begin_thing(placer, &placed, space)) && place_own_parts(placer, &placed);
    for (const Node *child = placed.node->first_child; ok && child; child = child->next)
        ok = godot_place(placer, &placed, child);
    if (ok && is_thing)
        scene->things.items[placed.thing - 1].end = (uint32_t)scene->entries.count;
    return ok;
}

static bool place_level(GodotPlacer *placer, Placed root, Space space) {
    Scene *outer = placer->parts.scene;
    Scene *scene = placer->parts.scene = level_add_editor_scene(placer->level);
    scene->root = 1;
    scene->could_be_part = !root.node->holds_tiles;
    scene->is_part =
        scene->could_be_part && (outer ? outer->is_part : is_a_thing_by_type(root.node->type));
    if (outer)
        root.path = scene->name = arena_string(&scene->arena, root.path);
    root.is_elsewhere = space == DEEP;
    bool ok = place_subtree(placer, root, space, true);
    placer->parts.scene = outer;
    return ok;
}

static bool shows_anything(const Node *node, int depth) {
    Space space = space_of(node->type);
    bool shows = space == FLAT || node->failure;
    for (const Node *child = node->first_child;
         !shows && child && space != DEEP && depth < DEEPEST_NODE; child = child->next)
        shows = shows_anything(child, depth + 1);
    return shows;
}

bool godot_place(GodotPlacer *placer, const Placed *parent, const Node *node) {
    Space space = space_of(node->type);
    Placed placed = *parent;
    placed.node = node;
    placed.parent_type = parent->node->type;
    placed.path = godot_child_path(placer, parent, node->name);
    placed.line = node->line ? node->line : parent->line;
    placed.holds_scene_tile = false;
    if (++placed.depth > DEEPEST_NODE || placer->path_bytes > MAX_PATH_BYTES)
        return FAIL(placer->error,
                    "its nodes are past the limit of %d levels, or of 256 MiB for all their paths",
                    DEEPEST_NODE);
    if (space == VIEWPORT && shows_anything(node, 0))
        return place_level(
            placer, (Placed){node, placed.path, "", .line = placed.line, placed.depth}, PLAIN);
    return space == DEEP || space == VIEWPORT ||
           place_subtree(placer, placed, space, is_a_thing(node, parent));
}

static bool read_scene(Level *level, LevelText *text, Error *error) {
    GodotFile file = {.path = level->file};
    GodotPlacer placer = {{text->library, .file = &file}, .error = error, level};
    bool ok = godot_read(&file, &text->document, &placer.tree.arena, error);
    if (ok && !strcmp(file.sections->tag, "gd_scene")) {
        const Node *root = tree_add(&placer.tree, &file, error);
        Space space = root ? space_of(root->type) : PLAIN;
        ok = root &&
             place_level(&placer,
                         (Placed){root, ".", "", .matrix = SH_IDENTITY, .line = root->line, 1},
                         space == VIEWPORT ? PLAIN : space);
    }
    table_free(&placer.instanced, NULL);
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
