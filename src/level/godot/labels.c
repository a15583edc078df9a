/* The words by which rules select a node: its names, its properties and its physics layers. */
#include "base/path.h"
#include "level/godot/placer.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_VALUE = 200 };

typedef struct ValueText {
    char text[LONGEST_VALUE + 1];
    size_t length;
} ValueText;

static uint32_t label_incidentally(Scene *scene, LabelKind kind, const char *text, uint32_t chain) {
    return *text ? scene_make_incidental(scene, scene_label(scene, kind, text, chain)) : chain;
}

uint32_t godot_label_instance(GodotPlacer *placer, const char *name, const GodotFile *file,
                              uint32_t chain) {
    Scene *scene = placer->parts.scene;
    if (file && table_add(&placer->instanced, file->path, strlen(file->path)))
        LIST_ADD(&placer->level->instanced, file->path);
    const char *stem = arena_text(&placer->tree.arena, name, (size_t)(path_extension(name) - name));
    return scene_label(scene, LABEL_INSTANCE, name,
                       label_incidentally(scene, LABEL_GROUP, stem, chain));
}

uint32_t godot_label_node(GodotPlacer *placer, const Placed *placed) {
    Scene *scene = placer->parts.scene;
    const Node *node = placed->node;
    uint32_t chain = placed->labels;
    for (const Mention *mention = node->mentions; mention; mention = mention->earlier) {
        const Variant *groups = property(mention->section->header, "groups");
        for (size_t i = 0; variant_item(groups, i); i++)
            chain =
                label_incidentally(scene, LABEL_GROUP, variant_text(&groups->items[i], ""), chain);
        if (mention->instance)
            chain = godot_label_instance(placer, mention->instance, mention->file, chain);
    }
    /* The root's children are as near as a scene comes to layers. */
    chain = label_incidentally(scene, placed->depth == 2 ? LABEL_LAYER : LABEL_GROUP, placed->path,
                               chain);
    return label_incidentally(scene, LABEL_NAME, node->name,
                              scene_label(scene, LABEL_CLASS, node->type, chain));
}

static bool add_text(ValueText *out, const char *text) {
    size_t length = text ? strlen(text) : SIZE_MAX;
    if (length > LONGEST_VALUE - out->length)
        return false;
    memcpy(out->text + out->length, text, length + 1);
    out->length += length;
    return true;
}

static bool add_number(ValueText *out, double number) {
    char text[32];
    snprintf(text, sizeof text, "%.15g", number);
    return add_text(out, text);
}

/* What the file's list of external resources says of one, under "path" or "uid". Else NULL. */
static const char *listed_text(const Variant *reference, const char *what) {
    char key[256];
    if (reference->items)
        snprintf(key, sizeof key, "Ext%s", variant_text(reference->items, ""));
    else
        snprintf(key, sizeof key, "Ext%g", variant_part(reference, 0, 0));
    const Variant *number = property(reference->file->resources, key);
    if (!number)
        return NULL;
    return variant_text(property(reference->file->sections[(size_t)number->number].header, what),
                        NULL);
}

/* False for a value that is too long, or that nobody would type. */
static bool add_value(ValueText *out, const Variant *value) {
    if (value->text)
        return add_text(out, value->text);
    if (value->is_flag)
        return add_text(out, value->number != 0 ? "true" : "false");
    if (!value->call)
        return add_number(out, value->number);
    if (!strcmp(value->call, "ExtResource"))
        return add_text(out, listed_text(value, "path"));
    if (value->is_dictionary || !strncmp(value->call, "Packed", 6) ||
        ends_in_any(value->call, "SubResource Object null"))
        return false;
    bool ok = true;
    for (size_t i = 0; ok && i < value->count; i++)
        ok = add_text(out, i ? "," : "") &&
             (value->items ? add_value(out, &value->items[i]) : add_number(out, value->numbers[i]));
    return ok;
}

uint32_t godot_label_value(GodotPlacer *placer, const char *key, const Variant *value,
                           uint32_t chain) {
    ValueText out = {0};
    if (!add_value(&out, value))
        return chain;
    placer->label_bytes += sizeof(Label) + strlen(key) + out.length;
    return scene_property(placer->parts.scene, key, out.text, chain);
}

/* The way down to a node from the root of its tree, with a slash before each name. */
static const char *way_down_to(Arena *arena, const Node *node) {
    return node->parent ? arena_format(arena, "%s/%s", way_down_to(arena, node->parent), node->name)
                        : "";
}

/* The path by which the level knows a node of the holder's tree. A scene tile is a tree of
 * its own. */
static const char *path_in_level(Arena *arena, const Placed *holder, const Node *node) {
    const char *path = holder->path;
    for (const Node *above = holder->node; above->parent; above = above->parent)
        path = arena_format(arena, "%s/..", path);
    path = path_tidy(arena, arena_format(arena, "%s%s", path, way_down_to(arena, node)));
    return *path ? path : ".";
}

/* A NodePath that leads nowhere gets an id that no node has, since no path ends in a slash. */
static uint32_t link_to_node(GodotPlacer *placer, const Placed *holder, const char *path,
                             uint32_t chain) {
    Arena *arena = &placer->tree.arena;
    const char *id = "";
    if (*path) {
        const Node *target = tree_follow(&placer->tree, (Node *)holder->node, path);
        id = target ? path_in_level(arena, holder, target) : arena_format(arena, "%s/", path);
    }
    return scene_link(placer->parts.scene, LABEL_THING_LINK, id, chain);
}

static uint32_t link_to_scene(GodotPlacer *placer, const Variant *reference, uint32_t chain) {
    const char *written = listed_text(reference, "path");
    const char *uid = listed_text(reference, "uid");
    Error ignored;
    const char *path = written && ends_in_any(written, ".tscn")
                           ? resources_locate(placer->tree.resources, reference->file->path,
                                              written, uid ? uid : "", &ignored)
                           : NULL;
    return path ? scene_link(placer->parts.scene, LABEL_FILE_LINK, path, chain) : chain;
}

/* Adds a link for each node or scene that the value of the chain's last property refers to. */
static uint32_t link_value(GodotPlacer *placer, const Placed *holder, const Variant *value,
                           uint32_t chain) {
    if (!value->call)
        return chain;
    if (!strcmp(value->call, "NodePath"))
        return link_to_node(placer, holder, variant_text(variant_item(value, 0), ""), chain);
    if (!strcmp(value->call, "ExtResource"))
        return link_to_scene(placer, value, chain);
    for (size_t i = 0; variant_item(value, i); i++)
        chain = link_value(placer, holder, &value->items[i], chain);
    return chain;
}

static uint32_t label_property(GodotPlacer *placer, const Placed *placed, const Property *each,
                               uint32_t chain) {
    uint32_t labelled = godot_label_value(placer, each->key, &each->value, chain);
    if (labelled == chain)
        return chain;
    if (!strcmp(each->key, "position"))
        return scene_make_incidental(placer->parts.scene, labelled);
    return link_value(placer, placed, &each->value, labelled);
}

uint32_t godot_physics_bits(const Variant *mask) {
    return (uint32_t)(int64_t)fmin(fmax(variant_number(mask, 1), INT32_MIN), UINT32_MAX);
}

static const char *layer_name(const GodotPlacer *placer, int index) {
    char key[32];
    snprintf(key, sizeof key, "2d_physics/layer_%d", index + 1);
    return variant_text(property(placer->layer_names, key), "");
}

const PhysicsTerms *godot_physics_terms(const GodotPlacer *placer, Arena *arena) {
    PhysicsTerms terms = {.on_any_layer = "collision_layer=*", "class:StaticBody2D"};
    for (int i = 0; i < PHYSICS_LAYERS; i++) {
        const char *name = layer_name(placer, i);
        terms.on_layer[i] = name[strspn(name, "0123456789")]
                                ? arena_format(arena, "collision_layer=%s", name)
                                : arena_format(arena, "collision_layer=%d", i + 1);
    }
    return arena_copy(arena, &terms, sizeof terms);
}

uint32_t godot_label_one_way(GodotPlacer *placer, const Variant *flag, uint32_t chain) {
    return godot_label_value(placer, "one_way",
                             &(Variant){.number = variant_number(flag, 0), .is_flag = true}, chain);
}

uint32_t godot_label_layers(GodotPlacer *placer, const char *key, const Variant *mask,
                            uint32_t chain) {
    Scene *scene = placer->parts.scene;
    uint32_t bits = godot_physics_bits(mask);
    if (!bits)
        return scene_property(scene, key, "none", chain);
    uint32_t above = chain;
    char text[32];
    for (int i = 0; i < PHYSICS_LAYERS; i++) {
        if (!(bits >> i & 1))
            continue;
        snprintf(text, sizeof text, "%d", i + 1);
        chain = (chain == above ? scene_property : scene_alias)(scene, key, text, chain);
    }
    for (int i = 0; i < PHYSICS_LAYERS; i++) {
        if (!(bits >> i & 1))
            continue;
        const char *name = layer_name(placer, i);
        if (*name)
            chain = scene_alias(scene, key, name, chain);
        placer->label_bytes += 2 * (sizeof(Label) + strlen(key)) + strlen(name);
    }
    return chain;
}

uint32_t godot_label_properties(GodotPlacer *placer, const Placed *placed, uint32_t chain) {
    const Node *node = placed->node;
    static const struct { const char *key; } MASKS[] = {{"collision_layer"}, {"collision_mask"}};
    for (const Mention *mention = node->mentions; mention; mention = mention->earlier)
        for (size_t i = 0; i < mention->section->body.count; i++) {
            const Property *each = &mention->section->body.items[i];
            bool is_mask = words_find(WORDS_OF(MASKS), each->key, strlen(each->key)) >= 0;
            if (!is_mask && node_get(node, each->key) == &each->value)
                chain = label_property(placer, placed, each, chain);
        }
    for (size_t i = 0; i < COUNT_OF(MASKS); i++) {
        const Variant *mask = node_get(node, MASKS[i].key);
        if (mask || godot_is_body(node->type) || godot_is_area(node->type))
            chain = godot_label_layers(placer, MASKS[i].key, mask, chain);
    }
    if (ends_in_any(node->type, "CollisionShape2D CollisionPolygon2D"))
        chain = godot_label_one_way(placer, node_get(node, "one_way_collision"), chain);
    return chain;
}
