/* The nodes of a scene, with its instances expanded and its overrides applied. */
#pragma once

#include "read/godot/resources.h"

/* A section that speaks of a node. The latest comes first. */
typedef struct Mention {
    const Section *section;
    const char *instance;  /* the file name of the scene that it instances, or NULL */
    const GodotFile *file; /* that scene, if it could be read */
    const struct Mention *earlier;
} Mention;

typedef struct Node {
    const char *name, *type;
    const char *failure; /* of the scene that it instances; or NULL */
    const Mention *mentions;
    const char *model; /* the scene of which it is an unchanged copy; or NULL */
    /* A RemoteTransform2D gives it one of these in place of its own transform. */
    const SpritehitMatrix *moved;
    const char *refusal;
    struct Node *parent, *first_child, *last_child, *next;
    uint32_t child_count;
    struct Node *inserted; /* the last child that was put in at an index, and that index */
    uint32_t inserted_at;
    long line;        /* in the file that is checked; 0 if that does not speak of it */
    bool holds_tiles; /* it is a tile layer, or one lies below it */
} Node;

enum { DEEPEST_NODE = 500 };

/* To start one, zero it and set the first two. */
typedef struct Tree {
    Resources *resources;
    const GodotFile *file; /* the one that is checked */
    Arena arena;
    Table children; /* by parent and name; and by a scene's root and %NAME or :ID */
    Bytes key;
    uint64_t weight;
} Tree;

/* The root of one more copy of the scene. NULL on failure. */
Node *tree_add(Tree *tree, GodotFile *scene, Error *error);
/* The node that a NodePath leads to from this one; or NULL. */
Node *tree_follow(Tree *tree, Node *node, const char *path);
void tree_free(Tree *tree);

/* NULL if it has its default. */
const Variant *node_get(const Node *node, const char *key);
