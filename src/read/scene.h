/* A scene as it was described: in a level file, or on the command line. */
#pragma once

#include "read/rules.h"
#include "read/spec.h"
#include "read/tile_layer.h"

enum { MAX_SPRITES = 1 << 24 };

#define FAIL_TOO_MANY_SPRITES(error)                                                               \
    FAIL(error, "past the limit of 16,777,216 (2^24) sprites, cells and frames included")

typedef enum LabelKind {
    LABEL_GROUP,
    LABEL_LAYER,
    LABEL_CLASS,
    LABEL_NAME,
    LABEL_ID,       /* a name that the reader made up, such as "things/5" */
    LABEL_INSTANCE, /* the file that this is one copy of */
    LABEL_VALUE,    /* a word that selects a thing of any aspect; `*` does not */
    LABEL_TILE,     /* TILESET/ID */
    LABEL_PROPERTY, /* KEY=VALUE. It hides those of the same key further up its chain. */
} LabelKind;

/* A word by which rules select things. Labels form chains, whose upper ends things share. */
typedef struct Label {
    const char *text;
    uint32_t parent; /* a chain is the number of its lowest label, counted from 1; 0 is none */
    LabelKind kind;
} Label;

/* What of a thing an entry is. A selector takes the art, unless a prefix asks for another. */
typedef enum Aspect {
    ASPECT_ART,
    ASPECT_SHAPE,
    ASPECT_AREA,
    ASPECT_HIDDEN,
    ASPECT_DISABLED,
    ASPECT_LEVEL,
    ASPECT_COUNT
} Aspect;

extern const char *const ASPECT_PREFIXES[ASPECT_COUNT];

enum { ART = 1 << ASPECT_ART, ART_AND_SHAPE = ART | 1 << ASPECT_SHAPE };

/* What many cells of a layer have in common, and any other sprite has alone. */
typedef struct SceneEntry {
    const char *name;  /* without the prefix of its aspect; for cells, what follows COLUMN,ROW */
    const char *where; /* for errors: its JSON path, or the object or tile that it is */
    const char *about; /* what else helps to find it, or NULL */
    const char *title, *found_at; /* as a designer would call it and look for it; or NULL */
    const SpriteSpec *parts;      /* which are one solid. With several, each has one frame. */
    uint32_t part_count;
    uint32_t labels;
    const TileLayer *layer; /* NULL unless it is for cells */
    long line;              /* 0 when unknown */
    unsigned aspects;       /* a bit for each */
    bool is_vacancy;        /* no sprite: it stands for a layer that is there but empty */
} SceneEntry;

typedef struct Scene {
    const char *file; /* NULL on the command line */
    const char *name; /* within a file that holds several; else NULL */
    Arena arena;
    LIST(Label) labels;
    LIST(SceneEntry) entries;
    LIST(TileLayer *) layers;
    uint64_t sprite_count; /* of every aspect */
    uint32_t root_labels;  /* of the scene as a whole, if it can be a part of another */
    Rules rules;
    Strings notes;       /* for the user */
    int32_t steps;       /* -1 when not given */
    bool needs_rules;    /* it can hold none, and checking every pair would make no sense */
    bool prefers_pixels; /* its things were dragged into place by hand */
    bool holds_unused;   /* so a thing is placed only once a rule selects it */
    bool opens_unused;   /* the art of all its things is verified even so */
} Scene;

void scene_free(Scene *scene);

/* The chain, with one more label below it unless the text is empty. The text is copied. */
uint32_t scene_label(Scene *scene, LabelKind kind, const char *text, uint32_t chain);
uint32_t scene_property(Scene *scene, const char *key, const char *value, uint32_t chain);

static inline const Label *scene_label_at(const Scene *scene, uint32_t chain) {
    return &scene->labels.items[chain - 1];
}

/* Adds a thing, with its name as a label, or an entry for cells. The parts are copied. */
bool scene_add(Scene *scene, SceneEntry entry, Error *error);
void scene_add_vacancy(Scene *scene, uint32_t labels);
/* The thing that level:bounds selects. */
bool scene_add_bounds(Scene *scene, const SpritehitVector *corners, size_t count, Error *error);

/* Until the layer is ended, add only entries for its cells. The name is borrowed. */
TileLayer *scene_begin_layer(Scene *scene, const char *name, Lattice lattice);
/* `labels` are those that it keeps if it has no cell. */
bool scene_end_layer(Scene *scene, TileLayer *layer, uint32_t labels, Error *error);

/* A thing, or one cell. They sort in file order. */
typedef uint64_t SpriteId;
typedef LIST(SpriteId) SpriteIds;

void sprite_ids_sort(SpriteIds *ids);
/* They must be sorted. */
bool sprite_ids_have(const SpriteIds *ids, SpriteId id);

static inline SpriteId thing_id(uint32_t entry) {
    return (SpriteId)entry << 32;
}

static inline SpriteId cell_id(const TileLayer *layer, uint32_t cell) {
    return thing_id(layer->first_entry) | cell;
}

/* NULL for a thing. */
static inline const TileLayer *scene_layer_of(const Scene *scene, SpriteId id) {
    return scene->entries.items[id >> 32].layer;
}

static inline uint32_t scene_entry_index(const Scene *scene, SpriteId id) {
    const TileLayer *layer = scene_layer_of(scene, id);
    return layer ? layer->cells.items[(uint32_t)id].entry : (uint32_t)(id >> 32);
}

static inline const SceneEntry *scene_entry_of(const Scene *scene, SpriteId id) {
    return &scene->entries.items[scene_entry_index(scene, id)];
}

/* It may be made in the buffer. */
const char *scene_sprite_name(const Scene *scene, SpriteId id, bool with_prefix, Bytes *buffer);

/* Our own format. On failure error->line is set where known. */
bool scene_from_json(Scene *scene, json_t *root, const JsonLines *lines, const Rule *rule_defaults,
                     Error *error);
