/* A level file of any format, as the scenes in it. */
#pragma once

#include "model/scene.h"

/* A file to read. One that was only met in a folder is passed over if it is no level. */
typedef struct LevelFile {
    const char *path;
    bool by_chance;
    const char *failure; /* of the operand that should have led to files */
    WorldPlace in_world; /* as a list of levels gives it */
    InputAccess access;  /* only one that was typed may be a pipe */
} LevelFile;

typedef LIST(LevelFile) LevelFiles;

/* The files that these files, folders and worlds stand for, each once. */
void level_find_files(const Strings *operands, Files *files, Arena *arena, LevelFiles *found);

/* Whether one of them is a folder or a list, and so stands for levels that nobody named. */
bool level_operands_hold_many(const Strings *operands);

/* Whether its name ends as that of a level does, or of a list of levels. */
bool level_has_a_known_ending(const char *path);
/* Whether the text of a .json file is meant to be a level, even if it is damaged. */
bool level_claims(const char *path);
/* Whether its name ends as those of a format whose files can be parts of each other. */
bool level_may_be_a_prefab(const char *path);

/* A file that holds only parts of levels, such as a tileset, has no scene. */
typedef struct Level {
    const char *file;
    LIST(Scene *) scenes;
    Strings failures;  /* a located message for each scene whose own file could not be read */
    Strings instanced; /* the files of the scenes that it holds copies of */
    Arena arena;
} Level;

/* What the levels of one run share. It must outlive them. */
typedef struct LevelContext {
    Files *files;
    Rule rule_defaults;
    void **libraries; /* one for each format */
} LevelContext;

void level_context_init(LevelContext *context, Files *files, Rule rule_defaults);
void level_context_free(LevelContext *context);

/* The format is told from the content. Errors name the file. Free the level after a failure too. */
bool level_read(Level *level, LevelFile file, LevelContext *context, Error *error);
void level_free(Level *level);

/* The path that one level means by a name such as "cave.tmx" or "res://cave.tscn". It may not
 * exist. */
const char *level_locate(LevelContext *context, const char *from, const char *written,
                         Arena *arena);
