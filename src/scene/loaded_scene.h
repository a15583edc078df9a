/* A scene with its files loaded, from which any frame of any sprite can be placed. */
#pragma once

#include "core/inner.h"
#include "read/scene.h"
#include "run/loaded_sprite.h"

/* One frame of one sprite. */
typedef struct FrameRef {
    uint32_t sprite, frame;
} FrameRef;

typedef struct PreparedEntry {
    LoadedSprite loaded;
    bool ready;
    bool empty, is_shape; /* in all its frames */
    ShExtent reach;       /* round the boxes of all its frames */
} PreparedEntry;

typedef struct LoadedScene {
    Run *run;
    const Scene *scene;
    int32_t steps;        /* -1 without motion */
    PreparedEntry *parts; /* one for each entry */
    uint64_t frame_count;
    double longest_side; /* of any box that was prepared */
    Bytes names[2];
} LoadedScene;

/* Reads and verifies every file. Errors give their place. Free the world after a failure too. */
bool world_open(LoadedScene *world, Run *run, const Scene *scene, Error *error);
void world_free(LoadedScene *world);

/* Cuts a sprite's masks and verifies its placement. The calls below need that done. */
bool world_prepare(LoadedScene *world, uint32_t sprite, Error *error);

static inline const PreparedEntry *world_entry(const LoadedScene *world, uint32_t sprite) {
    return &world->parts[world->scene->sprites.items[sprite].entry];
}

void world_place(const LoadedScene *world, FrameRef frame, SpritehitMover *mover);
/* A box that holds all the sprite's frames, and moves as they do. */
void world_place_envelope(const LoadedScene *world, uint32_t sprite, SpritehitMover *mover);
/* Its name lasts until the next call for the same side, 0 or 1. */
void world_report(LoadedScene *world, FrameRef frame, int side, ReportedSprite *subject);

/* Puts the sprite's file and line in front of the error. Always false. */
bool world_fail_at(const LoadedScene *world, uint32_t sprite, Error *error);
/* The same, for an error that names the sprite and tells the status. */
bool world_refuse(LoadedScene *world, uint32_t sprite, SpritehitStatus status, Error *error);

/* Tells the listener of the whole scene, if it draws pictures. */
void world_show(LoadedScene *world, double time);
