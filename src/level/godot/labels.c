/* The words by which rules select a node: its names, its properties and its physics layers. */
#include "base/path.h"
#include "level/godot/placer.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_VALUE = 200, PHYSICS_LAYERS = 32 };

typedef struct ValueText {
    char text[LONGEST_VALUE + 1];
    size_t length;
} ValueText;

uint32_t godot_label_instance(GodotPlacer *placer, const char *name, const GodotFile *file,
                              uint32_t chain) {
    Scene *scene = placer->parts.scene;
    if (file && table_add(&placer->instanced, file->path, strlen(file->path)))
        LIST_ADD(&placer->level->instanced, file->path);
    const char *stem = arena_text(&placer->tree.arena, name, (size_t)(path_extension(name) - name));
    return scene_label(scene, LABEL_INSTANCE, name, scene_label(scene, LABEL_GROUP, stem, chain));
}

uint32_t godot_label_node(GodotPlacer *placer, const Placed *placed) {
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

static const char *written_path(const Variant *reference) {
    char key[256];
    if (reference->items)
        snprintf(key, sizeof key, "Ext%s", variant_text(reference->items, ""));
    else
        snprintf(key, sizeof key, "Ext%g", variant_part(reference, 0, 0));
    const Variant *number = property(reference->file->resources, key);
    if (!number)
        return NULL;
    return variant_text(property(reference->file->sections[(size_t)number->number].header, "path"),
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
        return add_text(out, written_path(value));
    if (value->is_dictionary || !strncmp(value->call, "Packed", 6) ||
        path_ends_in(value->call, "SubResource Object null"))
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

uint32_t godot_label_one_way(GodotPlacer *placer, const Variant *flag, uint32_t chain) {
    return godot_label_value(placer, "one_way",
                             &(Variant){.number = variant_number(flag, 0), .is_flag = true}, chain);
}

uint32_t godot_label_layers(GodotPlacer *placer, const char *key, const Variant *mask,
                            uint32_t chain) {
    Scene *scene = placer->parts.scene;
    uint32_t bits = (uint32_t)(int64_t)fmin(fmax(variant_number(mask, 1), INT32_MIN), UINT32_MAX);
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
        snprintf(text, sizeof text, "2d_physics/layer_%d", i + 1);
        const char *name = variant_text(property(placer->layer_names, text), "");
        if (*name)
            chain = scene_alias(scene, key, name, chain);
        placer->label_bytes += 2 * (sizeof(Label) + strlen(key)) + strlen(name);
    }
    return chain;
}

uint32_t godot_label_properties(GodotPlacer *placer, const Node *node, uint32_t chain) {
    static const struct { const char *key; } MASKS[] = {{"collision_layer"}, {"collision_mask"}};
    for (const Mention *mention = node->mentions; mention; mention = mention->earlier)
        for (size_t i = 0; i < mention->section->body.count; i++) {
            const Property *each = &mention->section->body.items[i];
            bool is_mask = words_find(WORDS_OF(MASKS), each->key, strlen(each->key)) >= 0;
            if (!is_mask && node_get(node, each->key) == &each->value)
                chain = godot_label_value(placer, each->key, &each->value, chain);
        }
    for (size_t i = 0; i < COUNT_OF(MASKS); i++) {
        const Variant *mask = node_get(node, MASKS[i].key);
        if (mask || godot_is_body(node->type) || godot_is_area(node->type))
            chain = godot_label_layers(placer, MASKS[i].key, mask, chain);
    }
    if (path_ends_in(node->type, "CollisionShape2D CollisionPolygon2D"))
        chain = godot_label_one_way(placer, node_get(node, "one_way_collision"), chain);
    return chain;
}
