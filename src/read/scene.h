/* A scene as it was described: in a level file, or on the command line. */
#pragma once

#include "read/rules.h"
#include "read/spec.h"

enum { MAX_SPRITES = 1 << 24 };

#define FAIL_TOO_MANY_SPRITES(error)                                                               \
    FAIL(error, "past the limit of 16,777,216 (2^24) sprites, cells and frames included")

/* A chain whose tail many sprites can share. */
typedef struct Group {
    const char *name;
    const struct Group *next;
} Group;

/* What many cells of a map have in common, and any other sprite has alone. */
typedef struct SceneEntry {
    SpriteSpec spec; /* for cells, the label is their layer's name */
    const Group *groups;
    const char *where; /* for errors: its JSON path, or the object or tile that it is */
    const char *about; /* what else helps to find it in an editor, or NULL */
    const char *layer, *class_name; /* in a map; the class may be NULL */
    long line;                      /* 0 when unknown */
    bool is_cell;
} SceneEntry;

typedef struct SceneSprite {
    uint32_t entry;
    int32_t column, row;    /* of a cell */
    SpritehitVector offset; /* from where its entry is placed */
} SceneSprite;

typedef struct Scene {
    const char *file; /* NULL on the command line */
    const char *name; /* within a file that holds several; else NULL */
    Arena arena;
    LIST(SceneEntry) entries;
    LIST(SceneSprite) sprites;
    Rules rules;
    Strings notes;       /* for the user */
    int32_t steps;       /* -1 when not given */
    bool needs_rules;    /* it can hold none, and checking every pair would make no sense */
    bool prefers_pixels; /* its things were dragged into place by hand */
    bool holds_unused;   /* so a thing is verified only once a rule selects it */
} Scene;

void scene_free(Scene *scene);

/* Adds an entry that is one sprite. */
void scene_add(Scene *scene, const SceneEntry *entry);
const Group *scene_group(Scene *scene, const char *name, const Group *next);

static inline const SceneEntry *scene_entry_of(const Scene *scene, size_t sprite) {
    return &scene->entries.items[scene->sprites.items[sprite].entry];
}

/* A cell's name is made in the buffer. */
const char *scene_sprite_name(const Scene *scene, size_t index, Bytes *buffer);

/* Our own format. On failure error->line is set where known. */
bool scene_from_json(Scene *scene, json_t *root, const JsonLines *lines, const Rule *rule_defaults,
                     Error *error);
