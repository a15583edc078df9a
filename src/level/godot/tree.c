#include "level/godot/tree.h"

#include "base/path.h"
#include "model/scene.h"

#include <stdio.h>
#include <string.h>

/* A scene's weight is its cells, and this much for each node, so that a limit holds beforehand. */
enum { NODE_WEIGHT = 4 };

static Resource instance_in(const Tree *tree, const Section *section) {
    const Variant *scene = property(section->header, "instance");
    Resource resource = resources_follow(
        tree->resources, scene ? scene : property(section->header, "instance_placeholder"));
    if (resource.type && !resource.failure &&
        (!resource.file || strcmp(resource.file->sections->tag, "gd_scene") != 0))
        resource.failure =
            "it instances a file that is no text scene, such as a model, which is not read";
    resource.file = resource.failure ? NULL : resource.file;
    return resource;
}

static bool is_node(const Section *section) {
    return !strcmp(section->tag, "node");
}

static uint64_t cells_in(const Section *section) {
    uint64_t cells = 0;
    for (size_t i = 0; i < section->body.count; i++) {
        const Property *each = &section->body.items[i];
        if (ends_in_any(each->key, "/tile_data"))
            cells += each->value.count / 3;
        else if (!strcmp(each->key, "tile_map_data"))
            cells += each->value.count / 12 + strlen(variant_text(each->value.items, "")) / 16;
    }
    return cells;
}

static bool weigh(const Tree *tree, GodotFile *scene, int depth, Error *error) {
    if (scene->is_being_weighed)
        return FAIL(error, "%s instances itself, in a cycle", scene->path);
    if (scene->weight || depth > MAX_NESTING)
        return scene->weight || FAIL_TOO_DEEP(error);
    uint64_t weight = 1;
    bool ok = scene->is_being_weighed = true;
    for (size_t i = 0; ok && i < scene->section_count && weight <= MAX_SPRITES; i++) {
        const Section *section = &scene->sections[i];
        if (!is_node(section))
            continue;
        GodotFile *instance = instance_in(tree, section).file;
        if (instance && !(ok = weigh(tree, instance, depth + 1, error)))
            error->line = section->line;
        weight += cells_in(section) + (instance ? instance->weight : NODE_WEIGHT);
    }
    scene->is_being_weighed = false;
    scene->weight = ok ? weight : 0;
    return ok;
}

static void **child_slot(Tree *tree, const Node *parent, const char *name, size_t length) {
    tree->key.count = 0;
    bytes_append(&tree->key, &parent, sizeof parent);
    bytes_append(&tree->key, name, length);
    return table_slot(&tree->children, tree->key.items, tree->key.count);
}

/* It stops at an instance that could not be read, since the rest may lie in that. */
static Node *find(Tree *tree, Node *node, const char *path) {
    for (size_t length; node && *path; path += length + (path[length] == '/')) {
        length = strcspn(path, "/");
        Node *child = length == 1 && *path == '.' ? node : *child_slot(tree, node, path, length);
        if (!child && node->failure)
            break;
        node = child;
    }
    return node;
}

/* Looks in the scene that the node belongs to, and then in those that hold that scene. */
static Node *find_in_scenes(Tree *tree, const Node *node, const char *key, size_t length) {
    Node *found = NULL;
    for (int depth = 0; node && !found && depth < DEEPEST_NODE; node = node->parent, depth++)
        found = *child_slot(tree, node, key, length);
    return found;
}

Node *tree_follow(Tree *tree, Node *node, const char *path) {
    for (size_t length; node && *path; path += length + (path[length] == '/')) {
        length = strcspn(path, "/");
        if (*path == '%')
            node = find_in_scenes(tree, node, path, length);
        else if (length == 2 && !strncmp(path, "..", 2))
            node = node->parent;
        else if (length != 1 || *path != '.')
            node = *child_slot(tree, node, path, length);
    }
    return node;
}

typedef struct IdKey {
    char text[32];
    size_t length;
} IdKey;

static IdKey id_key(double id) {
    IdKey key;
    key.length = (size_t)snprintf(key.text, sizeof key.text, ":%.10g", id);
    return key;
}

/* Each id is that of a node in the scene that the one before it instances. */
static Node *find_by_ids(Tree *tree, Node *node, const Variant *ids) {
    if (!ids || !ids->numbers)
        return NULL;
    for (size_t i = 0; node && i < ids->count; i++) {
        IdKey key = id_key(ids->numbers[i]);
        node = *child_slot(tree, node, key.text, key.length);
    }
    return node;
}

static Node *find_overridden(Tree *tree, const Node *parent, const char *name, const Variant *id) {
    Node *node = *child_slot(tree, parent, name, strlen(name));
    if (node || !id)
        return node;
    IdKey key = id_key(variant_number(id, 0));
    return find_in_scenes(tree, parent, key.text, key.length);
}

/* A node that is added among an instance's own children has its place saved as `index`. */
static void add_child(Node *parent, Node *node, const Variant *saved_index) {
    const char *text = variant_text(saved_index, NULL);
    double index = text ? strtod(text, NULL) : variant_number(saved_index, -1);
    Node **link = parent->last_child ? &parent->last_child->next : &parent->first_child;
    if (index >= 0 && index < parent->child_count) {
        /* Children are saved in their order, so the search goes on from the last one that was
         * inserted. */
        bool goes_on = parent->inserted && index > parent->inserted_at;
        link = goes_on ? &parent->inserted->next : &parent->first_child;
        for (uint32_t i = goes_on ? parent->inserted_at + 1 : 0; i < (uint32_t)index; i++)
            link = &(*link)->next;
        parent->inserted = node;
        parent->inserted_at = (uint32_t)index;
    }
    node->next = *link;
    *link = node;
    parent->child_count++;
    if (!node->next)
        parent->last_child = node;
}

/* NULL for an override of a node that is gone. */
static Node *node_for(Tree *tree, Node *root, const Section *section, bool is_new) {
    const char *name = variant_text(property(section->header, "name"), "");
    const Variant *path = property(section->header, "parent");
    if (!path)
        return root;
    Node *parent = find(tree, root, variant_text(path, "."));
    if (!parent)
        parent = find_by_ids(tree, root, property(section->header, "parent_id_path"));
    const Variant *id = property(section->header, "unique_id");
    if (!is_new && !(parent && parent->failure))
        return parent ? find_overridden(tree, parent, name, id) : NULL;
    /* Godot keeps a node whose parent has vanished, under the root. */
    parent = parent ? parent : root;
    Node *node = ARENA_NEW(&tree->arena, Node, 1);
    *node = (Node){name, "", .failure = is_new ? NULL : parent->failure, .parent = parent};
    if (id) {
        IdKey key = id_key(variant_number(id, 0));
        *child_slot(tree, root, key.text, key.length) = node;
    }
    add_child(parent, node, property(section->header, "index"));
    return *child_slot(tree, parent, name, strlen(name)) = node;
}

static bool only_places(Properties body) {
    static const struct {
        const char *key;
    } KEYS[] = {{"position"},
                {"rotation"},
                {"scale"},
                {"skew"},
                {"z_index"},
                {"visible"},
                {"unique_name_in_owner"}};
    for (size_t i = 0; i < body.count; i++) {
        const char *key = body.items[i].key;
        if (words_find(WORDS_OF(KEYS), key, strlen(key)) < 0 && strncmp(key, "metadata/", 9) != 0)
            return false;
    }
    return true;
}

/* A change to a node is also one to every instance between it and the root of its section. */
static void forget_models(Node *node, const Node *root, Properties body, bool is_new) {
    if (node == root || !(is_new || body.count))
        return;
    if (!only_places(body))
        node->model = NULL;
    for (int depth = 0; (node = node->parent) && node != root && depth < DEEPEST_NODE; depth++)
        node->model = NULL;
}

static void build(Tree *tree, const GodotFile *scene, Node *root) {
    for (const Section *section = scene->sections; section < scene->sections + scene->section_count;
         section++) {
        if (!is_node(section))
            continue;
        const char *type = variant_text(property(section->header, "type"), NULL);
        Resource instance = instance_in(tree, section);
        Node *node = node_for(tree, root, section, type || instance.type);
        if (!node)
            continue;
        if (!node->name)
            node->name = variant_text(property(section->header, "name"), "");
        if (instance.file)
            build(tree, instance.file, node);
        if (instance.file && node != root)
            node->model = instance.file->path;
        forget_models(node, root, section->body, type || instance.type);
        if (variant_number(property(section->body, "unique_name_in_owner"), 0) != 0) {
            const char *key = arena_format(&tree->arena, "%%%s", node->name);
            *child_slot(tree, root, key, strlen(key)) = node;
        }
        node->type = type && !instance.file ? type : node->type;
        node->failure = instance.failure ? instance.failure : node->failure;
        node->line = scene == tree->file ? section->line : node->line;
        node->mentions = arena_copy(
            &tree->arena, &(Mention){section, instance.name, instance.file, node->mentions},
            sizeof(Mention));
    }
}

static bool mark_tiles(Node *node, int depth) {
    node->holds_tiles = !strcmp(node->type, "TileMap") || !strcmp(node->type, "TileMapLayer");
    for (Node *child = node->first_child; child && depth <= DEEPEST_NODE; child = child->next)
        node->holds_tiles |= mark_tiles(child, depth + 1);
    return node->holds_tiles;
}

Node *tree_add(Tree *tree, GodotFile *scene, Error *error) {
    if (!weigh(tree, scene, 0, error))
        return NULL;
    if ((tree->weight += scene->weight) > MAX_SPRITES) {
        (void)FAIL_TOO_MANY_SPRITES(error);
        error_append(error, ", once its instances are expanded; a node counts as %d", NODE_WEIGHT);
        return NULL;
    }
    Node *root = ARENA_NEW(&tree->arena, Node, 1);
    root->type = "";
    build(tree, scene, root);
    mark_tiles(root, 0);
    return root->name || FAIL(error, "%s holds no node", scene->path) ? root : NULL;
}

void tree_free(Tree *tree) {
    table_free(&tree->children, NULL);
    arena_free(&tree->arena);
    free(tree->key.items);
}

const Variant *node_get(const Node *node, const char *key) {
    const Variant *value = NULL;
    for (const Mention *mention = node->mentions; mention && !value; mention = mention->earlier)
        value = property(mention->section->body, key);
    return value;
}
