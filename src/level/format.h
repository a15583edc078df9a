/* What the reader of a level format is given, and gives. */
#pragma once

#include "level/level.h"

typedef struct LevelText {
    LevelContext *context;
    Document document;
    json_t *json; /* NULL unless it is JSON. A reader may free it early, and leave NULL. */
    JsonLines lines;
} LevelText;

typedef struct LevelFormat {
    const char *name;
    bool (*recognises)(const LevelText *text);
    /* On failure error->line is set where known. */
    bool (*read)(Level *level, LevelText *text, Error *error);
} LevelFormat;

extern const LevelFormat TILED_FORMAT;

/* An empty scene, as one that was written by hand; or as one that an editor saved. */
Scene *level_add_scene(Level *level);
Scene *level_add_editor_scene(Level *level);
