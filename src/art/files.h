/* The files of art that a run looks at. */
#pragma once

#include "model/art.h"
#include "run/loaded_sprite.h"

typedef struct ArtFile {
    const char *text;     /* a sprite as it was typed, or a path */
    const char *name;     /* of one that was found in a folder, its path from there; else NULL */
    ArtSettings settings; /* its grid is for a sprite that has none of its own */
    unsigned flaws;       /* a bit for each that lint_on_trial has found */
} ArtFile;

/* To start an empty list, zero it. */
typedef struct ArtFiles {
    LIST(ArtFile) list;
    Strings excluded; /* the paths of those that were taken out of the list */
    Strings folders;  /* that were searched, or that were typed with a sprite */
    Arena arena;
} ArtFiles;

void art_files_free(ArtFiles *files);

/* Adds the images below a folder, but for the run's own outputs. */
bool art_files_add_folder(ArtFiles *files, const Run *run, const char *folder, ArtSettings settings,
                          Error *error);
/* Adds sprites and folders as they were typed. It passes errors on. */
void art_files_add_operands(ArtFiles *files, Run *run, const Strings *operands,
                            ArtSettings settings);
/* Adds each file that an entry fits, with the settings of the last such. */
bool art_files_add_project(ArtFiles *files, const Run *run, const Art *art, Error *error);
void art_files_exclude(ArtFiles *files, const Exclusions *exclusions);

bool art_file_parse(const ArtFile *file, Arena *arena, SpriteSpec *spec, Error *error);
