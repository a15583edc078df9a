/* A scene with its files loaded, from which any frame of any sprite can be placed. */
#pragma once

#include "check/role.h"
#include "core/rect.h"
#include "read/scene.h"

/* One frame of one sprite. */
typedef struct Actor {
    uint32_t sprite, position;
} Actor;

typedef struct Part {
    Role role;
    bool ready;
    bool empty, is_shape; /* in all its frames */
    ShExtent reach;       /* round the boxes of all its frames */
} Part;

typedef struct Stage {
    Run *run;
    const Scene *scene;
    int32_t steps; /* -1 without motion */
    Part *parts;   /* one for each entry */
    uint64_t actor_count;
    double longest_side; /* of any box that was prepared */
    Bytes names[2];
} Stage;

/* Reads and verifies every file. Errors give their place. Free the stage after a failure too. */
bool stage_open(Stage *stage, Run *run, const Scene *scene, Error *error);
void stage_free(Stage *stage);

/* Cuts a sprite's masks and verifies its placement. The calls below need that done. */
bool stage_prepare(Stage *stage, uint32_t sprite, Error *error);

static inline const Part *stage_part(const Stage *stage, uint32_t sprite) {
    return &stage->parts[stage->scene->sprites.items[sprite].entry];
}

void stage_place(const Stage *stage, Actor actor, SpritehitMover *mover);
/* A box that holds all the sprite's frames, and moves as they do. */
void stage_place_envelope(const Stage *stage, uint32_t sprite, SpritehitMover *mover);
/* Its name lasts until the next call for the same side, 0 or 1. */
void stage_subject(Stage *stage, Actor actor, int side, Subject *subject);

/* Puts the sprite's file and line in front of the error. Always false. */
bool stage_fail_at(const Stage *stage, uint32_t sprite, Error *error);
/* The same, for an error that names the sprite and tells the status. */
bool stage_refuse(Stage *stage, uint32_t sprite, SpritehitStatus status, Error *error);

/* Tells the listener of the whole scene, if it draws pictures. */
void stage_show(Stage *stage, double time);
