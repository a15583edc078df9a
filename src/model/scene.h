/* A scene as it was described: in a level file, or on the command line. */
#pragma once

#include "model/rule.h"
#include "model/tile_layer.h"
#include "read/spec.h"

#include <assert.h>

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
    LABEL_ALIAS,    /* KEY=VALUE: one more value of the property just above it, hiding nothing */
    /* No selector matches these three. They say what the property above them refers to. */
    LABEL_FILE_LINK,  /* the path of a file */
    LABEL_THING_LINK, /* the id of a thing; "" if the editor's value means "none" */
    LABEL_COMPUTED,   /* the game works its value out as it runs */
} LabelKind;

/* A word by which rules select things. Labels form chains, whose upper ends things share. */
typedef struct Label {
    const char *text;
    uint32_t parent; /* a chain is the number of its lowest label, counted from 1; 0 is none */
    LabelKind kind;
    bool is_incidental; /* a copy may differ in it, as in a name that the editor generates */
} Label;

enum { PHYSICS_LAYERS = 32 };

/* The terms of a selector that take what is on each physics layer, and what never moves. */
typedef struct PhysicsTerms {
    const char *on_layer[PHYSICS_LAYERS];
    const char *on_any_layer, *is_static;
} PhysicsTerms;

/* An id that a file has, but that is of no thing, such as that of a folder. */
typedef struct Landmark {
    const char *id;
    bool has_a_place;
    SpritehitVector at;
} Landmark;

/* Where a level lies among others that the player can walk into. */
typedef struct WorldPlace {
    const char *world; /* the same text for all that lie in one plane; NULL if it lies in none */
    SpritehitPixel corner;
} WorldPlace;

/* What of a thing an entry is. A selector takes the art, unless a prefix asks for another. */
typedef enum Aspect {
    ASPECT_ART,
    ASPECT_SHAPE,
    ASPECT_AREA,
    ASPECT_HIDDEN,
    ASPECT_DISABLED,
    ASPECT_LEVEL,
    ASPECT_POINT, /* from here on they are in no file, and a stage derives them */
    ASPECT_BOX,
    ASPECT_CELL,  /* a cell's place in its grid, whatever its tile shows */
    ASPECT_THING, /* its collision shapes, or else its art or rectangle, or else its point */
    ASPECT_COUNT
} Aspect;

extern const char *const ASPECT_PREFIXES[ASPECT_COUNT];

enum { ART = 1 << ASPECT_ART, ART_AND_SHAPE = ART | 1 << ASPECT_SHAPE };

/*
 * What a designer drags: an object, an entity, a node, a sprite of a JSON scene. The cells of a
 * layer that show the same tile share one Thing, and differ only in their place.
 */
typedef struct Thing {
    SpritehitVector anchor; /* its position as saved */
    uint32_t lead, end; /* its parts are among these entries; the lead has its name and labels */
    uint32_t holder;    /* the number of the thing that it lies inside, or 0 */
    uint32_t
        inherited;  /* the end of its chain of labels that it has from its layer or its parent */
    const char *id; /* by which the editor refers to it in the properties of others, or NULL */
    const char *prefab;  /* the file that it was made from, or NULL */
    const char *model;   /* that file, if the level overrides nothing in it; else NULL */
    const char *refusal; /* why its place is not known, or NULL */
    uint32_t frame;   /* how far after the lead lies the entry whose first part has its rectangle */
    bool has_no_size; /* it is only a position, though it covers a pixel */
    bool has_no_rectangle; /* its box is the one round its art, and it may have no part at all */
    bool is_backdrop;      /* it is a picture behind the level, and nothing in it */
    bool moves;            /* the engine's physics moves it, as it does a character */
    bool has_physics;
    Physics physics, physics_of_prefab; /* the second is without what the level overrides */
    const char *saved_in; /* if the level does not speak of it: its prefab, and its path in that */
    bool is_elsewhere;    /* it is drawn outside the level's own space, so it cannot be checked */
} Thing;

/*
 * When something is drawn. Places form a tree, in which all that lies within one is drawn together,
 * unless its z differs. Those of a negative rank come before the place that they lie within.
 */
typedef struct DrawPlace {
    const struct DrawPlace *within; /* NULL at the top */
    double rank;                    /* among those within the same place, the lowest comes first */
    SpritehitVector rank_per_pixel; /* what a cell's position adds to the rank */
    uint32_t order;                 /* which decides between equal ranks */
    int16_t depth, z;
} DrawPlace;

/* One part of a thing. The cells of a layer that look alike share an entry. */
typedef struct SceneEntry {
    const char *name;  /* without the prefix of its aspect; for cells, what follows COLUMN,ROW */
    const char *where; /* for errors: its JSON path, or the object or tile that it is */
    const char *about; /* what else helps to find it, or NULL */
    const char *title, *found_at; /* as a designer would call it and look for it; or NULL */
    const SpriteSpec *parts;      /* which are one solid. With several, each has one frame. */
    uint32_t part_count;
    uint32_t labels;
    const TileLayer *layer;  /* NULL unless it is for cells */
    long line;               /* 0 when unknown */
    unsigned aspects;        /* a bit for each */
    uint8_t transparency;    /* of its layer in the editor, for pictures; 255 if that is hidden */
    bool is_empty_layer;     /* it is no sprite, but lets a rule find a layer that has none */
    bool is_one_way;         /* the editor says that it blocks only from one side */
    uint32_t physics_layers; /* of a collision shape, where the editor knows physics */
    bool is_endless; /* it stands for half of the plane, so it has no say in a level's size */
    bool only_lifts; /* it is a ray that lifts its body, and so no part of a stand-in */
    uint32_t thing;  /* counted from 1. scene_add starts a new thing for an entry that has 0. */
    uint32_t other_frames; /* of its animation; they are the entries after it, and have no aspect */
    const DrawPlace *drawn; /* NULL if it is drawn in file order */
    /* An engine may compare two plain boxes in one way, and sample the pixels of any other pair. A
     * box then has a second form, where that differs, for meeting a shape that is
     * always sampled. */
    bool is_sampled;
    const SpritehitSprite *when_sampled;
} SceneEntry;

typedef struct Scene {
    const char *file; /* NULL on the command line */
    const char *name; /* within a file that holds several; else NULL */
    Arena arena;
    Strings aliases; /* further names by which a door may call it */
    LIST(Landmark) landmarks;
    WorldPlace in_world;
    const char *world;        /* the group of levels that it belongs to within its file, or NULL */
    bool has_ids_of_its_file; /* no other scene of the file has a thing with the same id */
    const PhysicsTerms *physics_terms; /* NULL if its editor knows no physics */
    Lattice grid;                      /* in which a door counts cells */
    bool has_grid;
    bool has_draw_order;        /* else it is drawn in file order */
    SpritehitMatrix from_saved; /* from the coordinates of objects as saved to the scene's */
    LIST(Label) labels;
    LIST(SceneEntry) entries;
    LIST(Thing) things;
    LIST(TileLayer *) layers;
    uint64_t sprite_count; /* of every aspect */
    uint32_t root;         /* where the file can be a prefab, the thing that is all of it; else 0 */
    uint32_t bounds;       /* the thing that level:bounds selects, or 0 */
    bool could_be_part;    /* it has a root, and no tile layer */
    bool is_part;          /* it could be, and levels hold it or its root is a thing */
    Rules rules;
    Strings notes;           /* for the user */
    int32_t steps;           /* -1 when not given */
    bool needs_rules;        /* it can hold none, and checking every pair would make no sense */
    bool prefers_pixels;     /* its things were dragged into place by hand */
    bool collides_by_pixels; /* its engine does, even where they hide a thin overlap */
    bool places_on_demand;   /* a thing is placed only once a rule selects it */
    bool verifies_all_art;   /* missing art is an error even if no rule selects it */
} Scene;

void scene_free(Scene *scene);

/* The chain, with one more label below it unless the text is empty. The text is copied. */
uint32_t scene_label(Scene *scene, LabelKind kind, const char *text, uint32_t chain);
uint32_t scene_property(Scene *scene, const char *key, const char *value, uint32_t chain);
/* A further value of the property that the chain ends with. */
uint32_t scene_alias(Scene *scene, const char *key, const char *value, uint32_t chain);
/* Says what the property that the chain ends with refers to. A list gets one for each item. */
uint32_t scene_link(Scene *scene, LabelKind kind, const char *target, uint32_t chain);
/* Marks the lowest label of the chain as incidental, and returns the chain. */
uint32_t scene_make_incidental(Scene *scene, uint32_t chain);

typedef struct PropertyValue {
    const char *text; /* NULL if there is no such property */
    uint32_t links;   /* a chain that starts with the property's links, if it has any */
} PropertyValue;

/* The key matches in any letter case. */
PropertyValue scene_find_property(const Scene *scene, uint32_t chain, const char *key);
/* The text of the lowest label of this kind in the chain, or NULL. */
const char *scene_find_label(const Scene *scene, uint32_t chain, LabelKind kind);

static inline const Label *scene_label_at(const Scene *scene, uint32_t chain) {
    assert(chain && chain <= scene->labels.count);
    return &scene->labels.items[chain - 1];
}

static inline bool label_is_a_link(const Label *label) {
    return label->kind >= LABEL_FILE_LINK;
}

/* The lowest label of the chain; NULL if the chain is empty, or is the chain `end`. */
static inline const Label *scene_label_before(const Scene *scene, uint32_t chain, uint32_t end) {
    return chain && chain != end ? scene_label_at(scene, chain) : NULL;
}

/* Goes up a chain, until it comes to the chain `end`, which may be 0. */
#define FOR_EACH_LABEL(label, scene, chain, end)                                                   \
    for (const Label *label = scene_label_before(scene, chain, end); label;                        \
         label = scene_label_before(scene, label->parent, end))

/* Goes through the labels that a thing does not have from its layer or its parent. */
#define FOR_EACH_OWN_LABEL(label, scene, thing)                                                    \
    FOR_EACH_LABEL (label, scene, scene_lead(scene, thing)->labels,                                \
                    scene_thing(scene, thing)->inherited)

/* The word for a thing that stays when things are renumbered, or get new names from the editor. */
const char *scene_kind_of(const Scene *scene, uint32_t thing);

/* Adds the entry, and copies its parts. A loose one gets its name as a label. */
bool scene_add(Scene *scene, SceneEntry entry, Error *error);
void scene_add_empty_layer(Scene *scene, uint32_t labels);
/* The thing that level:bounds selects. With no corners, it is left to a stage to find them. */
bool scene_add_bounds(Scene *scene, const SpritehitVector *corners, size_t count, Error *error);

/* Until the layer is ended, add only entries for its cells. The name is borrowed. */
TileLayer *scene_begin_layer(Scene *scene, const char *name, Lattice lattice);
/* `labels` are those that it keeps if it has no cell. */
bool scene_end_layer(Scene *scene, TileLayer *layer, uint32_t labels, Error *error);

static inline const Thing *scene_thing(const Scene *scene, uint32_t number) {
    assert(number && number <= scene->things.count);
    return &scene->things.items[number - 1];
}

static inline const SceneEntry *scene_lead(const Scene *scene, uint32_t thing) {
    return &scene->entries.items[scene_thing(scene, thing)->lead];
}

/* What is one-way is a platform, and what moves gets out of the way. */
static inline bool entry_can_be_a_wall(const Scene *scene, const SceneEntry *entry) {
    return !entry->is_one_way && !scene_thing(scene, entry->thing)->moves;
}

/* The box of a cell of the grid in which doors count. False if it has no grid. */
bool scene_cell_box(const Scene *scene, SpritehitVector column_and_row, ShExtent *box);
enum { USUAL_CELL_SIZE = 16 };

/* The longer side of a cell of its grid, or the usual size if it has none. */
double scene_cell_size(const Scene *scene);

/* Whether its file gives it a rectangle, as that of an infinite map does not. */
static inline bool scene_has_own_bounds(const Scene *scene) {
    return scene->bounds && scene_lead(scene, scene->bounds)->part_count;
}

/* False for a part of levels, and for a file that has no thing below its root, such as a menu. */
static inline bool can_hold_a_level(const Scene *scene) {
    size_t always_there = (scene->root != 0) + (scene->bounds != 0);
    return !scene->is_part && (!scene->root || scene->things.count > always_there);
}

/* The thing that the last call of scene_add started or added to. */
static inline Thing *scene_last_thing(const Scene *scene) {
    return &scene->things.items[scene->entries.items[scene->entries.count - 1].thing - 1];
}

/* One cell, or a loose sprite, which is any that is no cell. They sort in file order. */
typedef uint64_t SpriteId;
typedef LIST(SpriteId) SpriteIds;

void sprite_ids_sort(SpriteIds *ids);
/* They must be sorted. */
bool sprite_ids_have(const SpriteIds *ids, SpriteId id);

static inline SpriteId loose_id(uint32_t entry) {
    return (SpriteId)entry << 32;
}

static inline SpriteId cell_id(const TileLayer *layer, uint32_t cell) {
    return loose_id(layer->first_entry) | cell;
}

/* NULL for a loose sprite. */
static inline const TileLayer *scene_layer_of(const Scene *scene, SpriteId id) {
    return scene->entries.items[id >> 32].layer;
}

static inline uint32_t scene_entry_index(const Scene *scene, SpriteId id) {
    const TileLayer *layer = scene_layer_of(scene, id);
    return layer ? layer->cells.items[(uint32_t)id].entry + layer->entry_shift
                 : (uint32_t)(id >> 32);
}

static inline const SceneEntry *scene_entry_of(const Scene *scene, SpriteId id) {
    return &scene->entries.items[scene_entry_index(scene, id)];
}

/* The cell that the sprite is, or NULL for a loose one. */
static inline const Cell *scene_cell_of(const Scene *scene, SpriteId id) {
    const TileLayer *layer = scene_layer_of(scene, id);
    return layer ? &layer->cells.items[(uint32_t)id] : NULL;
}

/* How many sprites share this entry. */
static inline uint32_t scene_uses_of(const Scene *scene, uint32_t index) {
    const SceneEntry *entry = &scene->entries.items[index];
    if (entry->layer)
        return entry->layer->uses[index - entry->layer->first_entry];
    return !entry->is_empty_layer;
}

/* These two may build the name in the buffer. */
const char *scene_sprite_name(const Scene *scene, SpriteId id, bool with_prefix, Bytes *buffer);
/* The name of the thing with this number, which the sprite is a part of. */
const char *scene_thing_name(const Scene *scene, uint32_t thing, SpriteId id, Bytes *buffer);
