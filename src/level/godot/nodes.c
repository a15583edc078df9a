/* Godot 4 scenes: which nodes are things, what each passes down, and what places it. */
#include "base/path.h"
#include "level/format.h"
#include "level/godot/placer.h"
#include "read/godot/project.h"

#include <string.h>

enum { MAX_LABEL_BYTES = 1 << 28 };

enum { PROCESS_AS_PARENT = 0, PROCESS_DISABLED = 4 };

static void inherit(Placed *placed, Space space) {
    const Node *node = placed->node;
    placed->is_elsewhere = placed->is_elsewhere || space == ELSEWHERE;
    double repeat = variant_number(node_get(node, "texture_repeat"), REPEAT_AS_PARENT);
    if (space == PLAIN)
        placed->repeat = REPEAT_AS_PARENT;
    else if (repeat >= REPEAT_OFF && repeat <= REPEAT_MIRRORED)
        placed->repeat = (int)repeat;
    placed->hidden = space != PLAIN && (placed->hidden || !node_flag(node, "visible", true));
    bool clips = node->first_child && node_flag(node, "clip_children", false);
    placed->is_clipped = space != PLAIN && (placed->is_clipped || clips);
    double process = variant_number(node_get(node, "process_mode"), PROCESS_AS_PARENT);
    if (process != PROCESS_AS_PARENT)
        placed->is_stopped = process == PROCESS_DISABLED;
}

const char *godot_child_path(GodotPlacer *placer, const Placed *parent, const char *name) {
    Arena *arena = &placer->parts.scene->arena;
    bool is_below_root = !strcmp(parent->path, ".");
    const char *path =
        is_below_root ? arena_string(arena, name) : path_join(arena, parent->path, name);
    placer->label_bytes += strlen(path);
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
    if (placed->is_clipped &&
        (aspect == ASPECT_ART || aspect == ASPECT_HIDDEN || aspect == NO_ASPECT))
        parts_refuse(&placer->parts, "art under clip_children is not read");
    if (!entry.layer) {
        entry.name = entry.where = placed->path;
        entry.thing = placed->thing;
    }
    if (!entry.labels)
        entry.labels = placed->labels;
    if (!entry.drawn)
        entry.drawn = placed->canvas.own;
    entry.line = placed->line;
    entry.aspects = aspect == NO_ASPECT ? 0 : 1U << aspect;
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
    return godot_is_body(type) || godot_is_area(type) ||
           ends_in_any(type, "Marker2D Sprite2D MeshInstance2D") || !strcmp(type, "Polygon2D");
}

static bool is_a_thing(const Node *node, const Placed *parent) {
    bool is_instance = parent->holds_scene_tile;
    for (const Mention *mention = node->mentions; mention; mention = mention->earlier)
        is_instance = is_instance || mention->instance;
    return is_instance ? !node->holds_tiles : is_a_thing_by_type(node->type);
}

static const char *prefab_of(const Node *node) {
    for (const Mention *mention = node->mentions; mention; mention = mention->earlier)
        if (mention->file)
            return mention->file->path;
    return node->model;
}

static Physics physics_of(const Node *node) {
    return (Physics){godot_physics_bits(node_get(node, "collision_layer")),
                     godot_physics_bits(node_get(node, "collision_mask"))};
}

/* The latest mention of a node is the one in the file that is checked, if it has a line there. */
static Physics physics_of_prefab(const Node *node) {
    Node as_made = *node;
    if (node->line && node->mentions->earlier)
        as_made.mentions = node->mentions->earlier;
    return physics_of(&as_made);
}

/* "%Name" if the file's root finds the node by that; else NULL. */
static const char *unique_name(GodotPlacer *placer, const Node *node) {
    if (!node_flag(node, "unique_name_in_owner", false))
        return NULL;
    Node *root = (Node *)node;
    while (root->parent)
        root = root->parent;
    const char *name = arena_format(&placer->parts.scene->arena, "%%%s", node->name);
    return tree_follow(&placer->tree, root, name) == node ? name : NULL;
}

/* A node may have no part at all, so its thing leads with an entry that has only its labels. */
static bool begin_thing(GodotPlacer *placer, Placed *placed, Space space) {
    Scene *scene = placer->parts.scene;
    SpritehitVector anchor = {placed->matrix.e, placed->matrix.f};
    bool is_root = !strcmp(placed->path, ".");
    SceneEntry lead = {placed->path,
                       placed->path,
                       .title =
                           is_root ? arena_string(&scene->arena, placed->node->name) : placed->path,
                       arena_format(&scene->arena, "node %s, at %.0f,%.0f", placed->path,
                                    whole_position(anchor.x), whole_position(anchor.y)),
                       .labels = placed->labels,
                       .line = placed->line};
    const char *unique = unique_name(placer, placed->node);
    if (unique)
        lead.labels = scene_label(scene, LABEL_ID, unique, lead.labels);
    if (!scene_add(scene, lead, placer->error))
        return false;
    Thing *thing = scene_last_thing(scene);
    thing->anchor = anchor;
    thing->holder = placed->thing;
    thing->inherited = placed->inherited;
    thing->model = placed->node->model;
    thing->refusal = placed->refusal;
    thing->id = placed->path;
    thing->prefab = prefab_of(placed->node);
    thing->has_no_rectangle = true;
    thing->moves = ends_in_any(placed->node->type, "CharacterBody2D RigidBody2D");
    thing->has_physics = godot_is_body(placed->node->type) || godot_is_area(placed->node->type);
    thing->physics = physics_of(placed->node);
    thing->physics_of_prefab = physics_of_prefab(placed->node);
    if (placed->prefab && !placed->node->line)
        thing->saved_in = arena_format(&scene->arena, "%s%s", path_base_name(placed->prefab),
                                       placed->path + placed->prefab_path_length);
    thing->is_elsewhere = placed->is_elsewhere || space != FLAT;
    placed->thing = (uint32_t)scene->things.count;
    return true;
}

static int placer_of(const Node *node) {
    return words_find(WORDS_OF(TYPES), node->type, strlen(node->type));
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
    int type = placer_of(node);
    return type < 0 || TYPES[type].place(placer, placed);
}

/* The properties of a folder or of a level's root say nothing about the things below it. */
static void label(GodotPlacer *placer, Placed *placed, bool is_thing) {
    const Node *node = placed->node;
    bool is_level = !placed->thing && !is_a_thing_by_type(node->type);
    placed->passes_properties |= is_thing && !is_level;
    placed->passed_on = placed->labels = godot_label_node(placer, placed);
    if (is_thing || placer_of(node) >= 0 || (placed->passes_properties && node->first_child))
        placed->labels = godot_label_properties(placer, placed, placed->labels);
    if (placed->passes_properties)
        placed->passed_on = placed->labels;
}

static void add_landmarks(GodotPlacer *placer, const Placed *placed, Space space) {
    Scene *scene = placer->parts.scene;
    Landmark landmark = {placed->path,
                         space == FLAT && !placed->is_elsewhere && !placed->refusal,
                         {placed->matrix.e, placed->matrix.f}};
    LIST_ADD(&scene->landmarks, landmark);
    if ((landmark.id = unique_name(placer, placed->node)))
        LIST_ADD(&scene->landmarks, landmark);
}

static bool place_subtree(GodotPlacer *placer, Placed placed, Space space, bool is_thing) {
    Scene *scene = placer->parts.scene;
    inherit(&placed, space);
    godot_transform(placer, &placed, space);
    godot_order_node(placer, &placed, space);
    label(placer, &placed, is_thing);
    if (!is_thing || placed.is_elsewhere || space != FLAT)
        add_landmarks(placer, &placed, space);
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
    scene->has_draw_order = true;
    scene->physics_terms = godot_physics_terms(placer, &scene->arena);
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
    Space space = godot_space_of(node->type);
    bool shows = space == FLAT || node->failure;
    for (const Node *child = node->first_child;
         !shows && child && space != DEEP && depth < DEEPEST_NODE; child = child->next)
        shows = shows_anything(child, depth + 1);
    return shows;
}

bool godot_place(GodotPlacer *placer, const Placed *parent, const Node *node) {
    Space space = godot_space_of(node->type);
    Placed placed = *parent;
    placed.node = node;
    placed.parent_type = parent->node->type;
    placed.path = godot_child_path(placer, parent, node->name);
    placed.line = node->line ? node->line : parent->line;
    placed.labels = parent->passed_on;
    if (!parent->holds_scene_tile)
        placed.inherited = parent->passed_on;
    placed.parent_is_removed =
        parent->is_stopped && !node_flag(parent->node, "disable_mode", false);
    placed.holds_scene_tile = false;
    placed.physics_layers = physics_of(parent->node).layers;
    if (node->line && prefab_of(node)) {
        placed.prefab = prefab_of(node);
        placed.prefab_path_length = strlen(placed.path);
    }
    if (++placed.depth > DEEPEST_NODE || placer->label_bytes > MAX_LABEL_BYTES)
        return FAIL(
            placer->error,
            "its nodes are past the limit of %d levels, or of 256 MiB for all their paths and properties",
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
        placer.layer_names = project_settings(placer.tree.resources, file.path, "[layer_names]");
        Node *root = tree_add(&placer.tree, &file, error);
        if (root)
            godot_apply_remotes(&placer, root, 0);
        Space space = root ? godot_space_of(root->type) : PLAIN;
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
    return godot_recognises(&text->document);
}

static const char *locate(void *library, const char *from, const char *written) {
    Error ignored;
    bool is_ours = !strncmp(written, "res://", strlen("res://")) ||
                   !strncmp(written, "uid://", strlen("uid://"));
    return is_ours ? resources_locate(library, from, written, "", &ignored) : NULL;
}

const LevelFormat GODOT_FORMAT = {.name = "a Godot scene",
                                  .endings = ".tscn",
                                  .recognises = is_godot,
                                  .read = read_scene,
                                  .has_prefabs = true,
                                  .library_new = resources_new,
                                  .library_free = resources_free,
                                  .locate = locate};
