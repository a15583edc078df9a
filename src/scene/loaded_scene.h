/* A scene with its files loaded, from which any frame of any sprite can be placed. */
#pragma once

#include "read/scene.h"
#include "run/loaded_sprite.h"

typedef struct FrameRef {
    SpriteId sprite;
    uint32_t frame;
} FrameRef;

typedef struct PreparedEntry {
    LoadedSprite *parts; /* NULL until loaded */
    SpritehitGroup *group;
    SpritehitSprite *joined; /* unless it has just one part */
    uint32_t frame_count;
    bool ready;
    bool empty, is_shape; /* in all its frames */
    ShExtent reach;       /* round the boxes of all its frames */
} PreparedEntry;

typedef struct LoadedScene {
    Run *run;
    const Scene *scene;
    int32_t steps; /* -1 without motion */
    PreparedEntry *entries;
    uint64_t frame_count; /* of all its art */
    double longest_side;  /* of any box that was prepared */
    Arena arena;
    Bytes names[2][2];
} LoadedScene;

/* Errors give their place. Free it after a failure too. */
bool world_open(LoadedScene *world, Run *run, const Scene *scene, Error *error);
void world_free(LoadedScene *world);

/*
 * Loads these entries, cuts their masks and verifies their placements, as the calls below need.
 * With no `error` it goes on past those that fail, which are then empty.
 */
bool world_prepare(LoadedScene *world, const Indices *entries, Error *error);

static inline const PreparedEntry *world_entry(const LoadedScene *world, SpriteId id) {
    return &world->entries[scene_entry_index(world->scene, id)];
}

/* How far it is from where its entry is placed. */
static inline SpritehitVector world_offset(const LoadedScene *world, SpriteId id) {
    const TileLayer *layer = scene_layer_of(world->scene, id);
    return layer ? cell_position(layer, &layer->cells.items[(uint32_t)id]) : (SpritehitVector){0};
}

/* Round the boxes of all its frames, before it moves. */
static inline ShExtent world_extent(const LoadedScene *world, SpriteId id) {
    return sh_extent_add(world_entry(world, id)->reach, sh_extent_at(world_offset(world, id)));
}

/* Whether it was asked for as several frames, even if only one matched. */
bool world_is_plural(const LoadedScene *world, SpriteId id);
bool world_is_blank(const LoadedScene *world, FrameRef frame);
void world_place(const LoadedScene *world, FrameRef frame, SpritehitMover *mover);
/* A box that holds all the sprite's frames, and moves as they do. */
void world_place_envelope(const LoadedScene *world, SpriteId id, SpritehitMover *mover);
/* A box that stands still. */
SpritehitMover envelope_of(ShExtent extent);
/* Cells as one mover. The caller frees the group, which may be NULL. */
SpritehitGroup *world_join(const LoadedScene *world, const SpriteId *cells, size_t count,
                           SpritehitMover *mover);

/* Its texts last until the next call for the same side, 0 or 1. */
void world_report(LoadedScene *world, FrameRef frame, int side, ReportedSprite *sprite);
uint64_t world_claim_load_ns(const LoadedScene *world, SpriteId id);

/* Puts the scene's file, its name and the line in front of the error. Always false. */
bool world_fail_at(const LoadedScene *world, long line, Error *error);
