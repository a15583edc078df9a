/* What the placers of each type of node share. */
#pragma once

#include "base/path.h"
#include "level/godot/tree.h"
#include "level/level.h"
#include "level/parts.h"
#include "read/godot/textures.h"

typedef struct GodotPlacer {
    Tree tree;
    Parts parts;
    size_t label_bytes;
    Error *error;
    Level *level;
    Table instanced; /* the files that the level lists already */
    Properties layer_names;
    uint32_t canvas_items; /* how many there are so far */
} GodotPlacer;

/* What a type of node does to those below it. */
typedef enum Space {
    FLAT,      /* it moves them by its transform */
    PLAIN,     /* it has no transform, so they start again at the origin */
    ELSEWHERE, /* it draws them apart from the level, as on the screen */
    VIEWPORT,  /* they are a level of their own */
    DEEP,      /* it is a 3D node */
    CONTROL,   /* it is a part of a user interface */
    UNKNOWN,
} Space;

/* The properties by which a node, a TileMap's layer or a tile is ordered. */
typedef struct CanvasItem {
    double z_index, y_sort_origin;
    bool has_absolute_z, sorts_by_y, is_behind_parent;
} CanvasItem;

/* Where the children of a canvas item are drawn. All zero is the canvas itself. */
typedef struct Canvas {
    const DrawPlace *own, *of_children;
    bool sorts_by_y;
    SpritehitVector origin, down; /* of the outermost node that sorts them, if one does */
    double y_sort_origin;
} Canvas;

/* A node, with what it has from those above it. */
typedef struct Placed {
    const Node *node;
    const char *path, *parent_type;
    const char *refusal; /* why its place is not known; or NULL */
    SpritehitMatrix matrix;
    uint32_t labels;
    uint32_t passed_on; /* the labels that the nodes below it get */
    uint32_t inherited; /* those that it got itself */
    const char
        *prefab; /* the outermost one that it is or lies in, and the length of that one's path */
    size_t prefab_path_length;
    uint32_t physics_layers; /* of the body that it is the direct child of */
    long line;
    int depth, repeat;
    uint32_t thing; /* the innermost one that it is, or lies in */
    bool hidden;
    bool is_clipped;        /* it is, or lies below, a node with clip_children */
    bool is_stopped;        /* its process mode comes to "disabled" */
    bool parent_is_removed; /* from physics, by being stopped */
    bool passes_properties; /* it is, or lies in, a thing that is not a whole level */
    bool is_elsewhere;      /* it lies below a CanvasLayer or the like */
    bool holds_scene_tile;  /* it stands in for the cell whose scene is placed below it */
    Canvas canvas;
} Placed;

/* Places the node, and all below it. */
bool godot_place(GodotPlacer *placer, const Placed *parent, const Node *node);
const char *godot_child_path(GodotPlacer *placer, const Placed *parent, const char *name);

Space godot_space_of(const char *type);
/* From its parent's matrix and refusal to its own. */
void godot_transform(GodotPlacer *placer, Placed *placed, Space space);
/* Lets each RemoteTransform2D at or below the node move its target, in the order of the tree. */
void godot_apply_remotes(GodotPlacer *placer, Node *node, int depth);

/* These two go from its parent's canvas to its own. Its matrix must be its own already. */
void godot_order_node(GodotPlacer *placer, Placed *placed, Space space);
void godot_order_item(GodotPlacer *placer, Placed *placed, CanvasItem item);
/* For the cells of this layer that show one tile. */
const DrawPlace *godot_order_tile(GodotPlacer *placer, const Placed *layer, CanvasItem tile);

static inline bool godot_is_body(const char *type) {
    return ends_in_any(type, "Body2D PhysicalBone2D");
}

static inline bool godot_is_area(const char *type) {
    return ends_in_any(type, "Area2D");
}

/* Each of these returns the chain with more labels. */
uint32_t godot_label_node(GodotPlacer *placer, const Placed *placed);
uint32_t godot_label_properties(GodotPlacer *placer, const Placed *placed, uint32_t chain);
uint32_t godot_label_value(GodotPlacer *placer, const char *key, const Variant *value,
                           uint32_t chain);
uint32_t godot_label_one_way(GodotPlacer *placer, const Variant *flag, uint32_t chain);
/* For these two, a mask that is NULL means layer 1. */
uint32_t godot_physics_bits(const Variant *mask);
uint32_t godot_label_layers(GodotPlacer *placer, const char *key, const Variant *mask,
                            uint32_t chain);
/* The tile is X:Y/ALTERNATIVE. */
uint32_t godot_label_custom_data(GodotPlacer *placer, Properties tile_set, Properties source,
                                 const char *tile, uint32_t chain);
/* An entry with a polygon's labels and physics. The key is
 * X:Y/ALTERNATIVE/physics_layer_L/polygon_P/points. */
SceneEntry godot_tile_polygon(GodotPlacer *placer, Properties tile_set, Properties source,
                              const char *points_key, uint32_t chain);
/* Adds the labels of a scene that a node instances. `file` is NULL if it could not be read. */
uint32_t godot_label_instance(GodotPlacer *placer, const char *name, const GodotFile *file,
                              uint32_t chain);
const PhysicsTerms *godot_physics_terms(const GodotPlacer *placer, Arena *arena);

/* For an entry that no selector takes. */
#define NO_ASPECT ASPECT_COUNT

/* Makes the parts so far one entry: of the node's thing, or of some cells. */
bool godot_finish(GodotPlacer *placer, const Placed *placed, Aspect aspect, SceneEntry entry);

/* Each adds the parts of a node of its type, and finishes them. */
bool godot_place_sprite(GodotPlacer *placer, const Placed *placed);
bool godot_place_animation(GodotPlacer *placer, const Placed *placed);
bool godot_place_polygon(GodotPlacer *placer, const Placed *placed);
bool godot_place_shape(GodotPlacer *placer, const Placed *placed);
bool godot_place_outline(GodotPlacer *placer, const Placed *placed);
bool godot_place_tile_layer(GodotPlacer *placer, const Placed *placed);
bool godot_place_tile_map(GodotPlacer *placer, const Placed *placed);

static inline bool godot_finish_art(GodotPlacer *placer, const Placed *placed) {
    return godot_finish(placer, placed, placed->hidden ? ASPECT_HIDDEN : ASPECT_ART,
                        (SceneEntry){0});
}

/* From a PackedVector2Array, less some at its end. */
void godot_add_polygon(GodotPlacer *placer, const Variant *points, double left_out,
                       SpritehitMatrix matrix);
/* A failure refuses the thing, and gives no resource. */
Resource godot_follow(GodotPlacer *placer, const Variant *reference);

static inline bool node_flag(const Node *node, const char *key, bool fallback) {
    return variant_number(node_get(node, key), fallback) != 0;
}

/* As godot_follow, for a resource whose properties are needed, which an imported file does not
 * give. */
Resource godot_follow_text(GodotPlacer *placer, const Variant *reference);

/* A failure refuses the thing, and gives a texture that shows nothing. */
Texture godot_texture(GodotPlacer *placer, const Variant *reference);
/* Draws this part of the box with its centre at the matrix's origin. */
void godot_draw(GodotPlacer *placer, const Texture *texture, ShExtent part, int repeat,
                SpritehitMatrix matrix);
