/* What the reader of a level format is given, and gives. */
#pragma once

#include "level/level.h"

typedef struct LevelText {
    LevelContext *context;
    void *library; /* the format's own */
    Document document;
    const Json *json; /* NULL unless it is JSON */
    Arena tree;       /* holds that; a reader may free it early */
} LevelText;

typedef struct LevelFormat {
    const char *name;
    const char *endings; /* of the files that a folder stands for */
    /* NULL for a format that is known by its endings, and parses its text itself. */
    bool (*recognises)(const LevelText *text);
    /* On failure error->line is set where known. */
    bool (*read)(Level *level, LevelText *text, Error *error);

    bool has_prefabs; /* its files can be parts of each other, and a body can be given as one */
    /* The rest may be NULL. A library keeps the files that levels share, for a whole run. */
    void *(*library_new)(Files *files);
    void (*library_free)(void *library);
    /* Whether the text of any other .json in a folder is meant to be one, even if it is damaged. */
    bool (*claims_json)(const char *text);
    /* Whether a file is a copy that the editor keeps. The path starts in the named folder. */
    bool (*is_backup)(const char *path, Arena *arena);
    /* The file whose check includes this one; or NULL. It lasts as long as the library. */
    const char *(*owner_of)(void *library, const char *path);
    /* The file that a name in the format's own scheme, such as res://, means; NULL if it
     * has none. */
    const char *(*locate)(void *library, const char *from, const char *written);
    /* For a kind of file that only lists levels. */
    const char *list_endings;
    bool (*list)(const char *path, Files *files, Arena *arena, LevelFiles *levels, Error *error);
    bool lists_all_levels; /* so a folder that holds such a file stands for what that lists */
} LevelFormat;

extern const LevelFormat GAMEMAKER_FORMAT, TILED_FORMAT, LDTK_FORMAT, GODOT_FORMAT, OWN_FORMAT;

/* The first that recognises a file reads it. NULL comes last. */
extern const LevelFormat *const LEVEL_FORMATS[];

/* An empty scene, as one that was written by hand; or as one that an editor saved. */
Scene *level_add_scene(Level *level);
Scene *level_add_editor_scene(Level *level);
/* Frees the scenes that came after the first `kept`. */
void level_drop_scenes(Level *level, size_t kept);
