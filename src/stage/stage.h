/*
 * A stage is a scene whose art is loaded as rules come to need it, so that any frame of any sprite
 * can be placed. The scene that it was opened on is never changed, and threads may share that.
 */
#pragma once

#include "model/game.h"
#include "run/loaded_sprite.h"
#include "select/label_index.h"

typedef struct FrameRef {
    SpriteId sprite;
    uint32_t frame;
} FrameRef;

typedef struct PreparedEntry {
    LoadedSprite *parts; /* NULL until loaded */
    SpritehitGroup *group;
    SpritehitSprite *joined;      /* NULL if it has just one part */
    const SpritehitMover *placed; /* kept for a tile that many cells show; else NULL */
    uint32_t frame_count;
    bool ready, is_unreadable;
    bool empty, is_shape; /* in all its frames */
    ShExtent extent;      /* round the boxes of all its frames */
} PreparedEntry;

/* The first member of something that a rule has built, and that findings may point into. */
typedef struct StageGuest {
    void (*release)(struct StageGuest *guest);
    struct StageGuest *earlier;
} StageGuest;

/* A sprite that a rule needed, and that could not be read. */
typedef struct Unreadable {
    uint32_t entry;
    const char *message; /* with its place */
} Unreadable;

/* It must not move. */
typedef struct Stage {
    Run *run;
    const Scene *scene; /* it points at `own` */
    Scene own;          /* the scene as it was read, and then the entries that rules have derived */
    LabelIndex index;   /* of the scene as it was read */
    int32_t steps;      /* -1 without motion */
    PreparedEntry *entries;
    size_t entry_room;
    uint64_t frame_count;  /* of all its art */
    double longest_side;   /* of any box that was prepared */
    Table derived;         /* see derive.c */
    uint32_t found_bounds; /* the entry that stage_bounds has made, or 0 */
    Table walks;           /* see rule/walk/places.c */
    Overview *overview;    /* NULL until stage_overview has made it */
    struct Cast *cast;     /* see roles.c */
    LIST(Unreadable)
    unreadable; /* in a game, where such sprites are left out and the rest is checked */
    StageGuest *guests;
    Table named;      /* see stage_name */
    Table selections; /* by their selectors, since rules often share a side */
    size_t selected;  /* the items that those hold */
    Arena arena;
    Bytes names[2][3];
} Stage;

void stage_open(Stage *stage, Run *run, const Scene *scene);
/* Loads the art that the scene's format wants verified whatever the rules. Errors give
 * their place. */
bool stage_verify(Stage *stage, Error *error);
void stage_free(Stage *stage);

/* Has it released when the stage is freed. */
void stage_add_guest(Stage *stage, StageGuest *guest, void (*release)(StageGuest *guest));

/* Adds an entry that the scene does not have, and returns its index. Its parts are borrowed. */
uint32_t stage_add_entry(Stage *stage, SceneEntry entry);
/* The same for a new thing, of which this entry is the only part. */
uint32_t stage_add_thing(Stage *stage, SceneEntry entry);

/*
 * Loads these entries, cuts their masks and verifies their placements, as the calls below need.
 * With no `error` it goes on past those that fail, which are then empty.
 */
bool stage_prepare(Stage *stage, const Indices *entries, Error *error);

/* Prepares the entry. If that fails, it is noted as unreadable, once, and this returns false. */
bool stage_can_read(Stage *stage, uint32_t entry);

/* Only in a game. */
static inline const Place *stage_place_in_world(const Stage *stage) {
    return world_place(stage->run->world, stage->index.scene);
}

static inline const PreparedEntry *stage_entry(const Stage *stage, SpriteId id) {
    return &stage->entries[scene_entry_index(stage->scene, id)];
}

/* How far it is from where its entry is placed. */
static inline SpritehitVector stage_offset(const Stage *stage, SpriteId id) {
    const TileLayer *layer = scene_layer_of(stage->scene, id);
    return layer ? cell_position(layer, &layer->cells.items[(uint32_t)id]) : (SpritehitVector){0};
}

/* Round the boxes of all its frames, before it moves. */
static inline ShExtent stage_extent(const Stage *stage, SpriteId id) {
    return sh_extent_add(stage_entry(stage, id)->extent, sh_extent_at(stage_offset(stage, id)));
}

/* Whether it was asked for as several frames, even if only one matched. */
bool stage_is_plural(const Stage *stage, SpriteId id);
bool stage_is_blank(const Stage *stage, FrameRef frame);
void stage_place(const Stage *stage, FrameRef frame, SpritehitMover *mover);
/* Gives a placed sprite, which may have been moved since, the form in which it meets the other. */
void stage_suit(const Stage *stage, SpriteId id, SpriteId other, SpritehitMover *mover);
/* A box that holds all the sprite's frames, and moves as they do. */
void stage_place_envelope(const Stage *stage, SpriteId id, SpritehitMover *mover);
/* A box that stands still. */
SpritehitMover envelope_of(ShExtent extent);
/* The first frames of these sprites as one mover. The caller frees the group, which may be NULL. */
SpritehitGroup *stage_join(const Stage *stage, const SpriteId *ids, size_t count,
                           SpritehitMover *mover);

/*
 * Describes the frame as a part of this thing, or with 0 of its own. The texts last until the next
 * call for the same side, 0 or 1.
 */
void stage_report(Stage *stage, FrameRef frame, uint32_t thing, int side, ReportedSprite *sprite);
uint64_t stage_claim_load_ns(const Stage *stage, SpriteId id);

/* Puts the scene's file, its name and the line in front of the error. Always false. */
bool stage_fail_at(const Stage *stage, long line, Error *error);
