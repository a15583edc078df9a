/* What the readers of an LDtk project's layers share. */
#pragma once

#include "base/table.h"
#include "level/parts.h"

typedef enum DefKind { LAYER_DEF, ENTITY_DEF, TILESET_DEF, TILE_TAGS } DefKind;

typedef struct Project {
    const char *path;
    Arena arena;
    Table defs;
    Parts parts;
    SpritehitRect level_area;
    double grid_size; /* the default for its layers; 0 if it gives none */
    Error *error;
    bool failed;             /* the first error stays; reading goes on with zeros */
    Table tilesets_by_image; /* their definitions, by relPath */
} Project;

typedef struct LdtkLayer {
    const Json *json, *def;
    const char *name; /* LEVEL/LAYER */
    uint32_t labels;
    SpritehitVector offset;
} LdtkLayer;

/* `where` may be NULL. */
void ldtk_fail(Project *project, const char *where);
double ldtk_number(Project *project, const Json *owner, const char *key);
int64_t ldtk_whole(Project *project, const Json *owner, const char *key, int64_t least);
void ldtk_numbers(Project *project, const Json *owner, const char *key, size_t count,
                  double *numbers);
/* The definition whose uid is owner[key]. NULL if that is null; a failure if there is no
 * such one. */
const Json *ldtk_def(Project *project, DefKind kind, const Json *owner, const char *key);

/* Adds the tags of a tile to the chain. */
uint32_t ldtk_label_tile(Project *project, const Json *tileset, int64_t tile, uint32_t chain);
uint32_t ldtk_label_all(Project *project, const Json *texts, uint32_t chain);
/* Uses up the spans. */
void ldtk_add_image(Project *project, const char *name, SpritehitMatrix matrix);
void ldtk_finish(Project *project, SceneEntry entry);

void ldtk_place_cells(Project *project, const LdtkLayer *layer);
void ldtk_place_entities(Project *project, const LdtkLayer *layer);

void ldtk_index_defs(Project *project, const Json *defs);
void ldtk_free(Project *project);
