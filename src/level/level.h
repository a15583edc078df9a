/* A level file of any format, as the scenes in it. */
#pragma once

#include "read/scene.h"

typedef struct Level {
    const char *file;
    LIST(Scene *) scenes;
} Level;

/* What the levels of one run share. */
typedef struct LevelContext {
    Files *files;
    Rule rule_defaults;
} LevelContext;

/* The format is told from the content. Errors name the file. Free the level after a failure too. */
bool level_read(Level *level, const char *file, LevelContext *context, Error *error);
void level_free(Level *level);

/* Adds the scene's layers and classes, with their counts, and a command to try. */
void level_append_inventory(const Scene *scene, Error *error);
