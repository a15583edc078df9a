/* Tilesets and templates: the files that a map draws on. */
#pragma once

#include "base/table.h"
#include "level/tiled/cells.h"
#include "read/spec.h"
#include "read/xml.h"

typedef struct Tileset {
    const char *name;
    const char *file;     /* the one in which it is written */
    const Element *sheet; /* its one image; NULL for a collection */
    int64_t tile_w, tile_h, margin, spacing;
    SpritehitVector offset;
    int alignment; /* 0 to 8, row by row; -1 when the map decides */
    bool is_blank; /* its tiles cover nothing */
    bool fills_grid, keeps_aspect, has_isometric_grid;
    Table tiles; /* the <tile> elements, by id */
} Tileset;

typedef struct TilesetUse {
    int64_t first_gid;
    const Tileset *tileset;
} TilesetUse;

/* In order of first_gid. */
typedef struct Tilesets {
    TilesetUse *items;
    size_t count;
} Tilesets;

typedef struct Template {
    const char *file;
    const Element *object;
    Tilesets tilesets;
} Template;

/* Holds tilesets, templates and projects, so that each file is read once. All zero is an
 * empty one. */
typedef struct Library {
    Files *files;
    Arena arena;
    Table tilesets_by_path, templates_by_path, classes_by_folder;
    LIST(Tileset *) tilesets;
} Library;

/* These two are for the table of formats. */
void *library_new(Files *files);
void library_free(void *library);
void library_clear(Library *library);

/*
 * Reads the <tileset> children of a map or template that is written in `file`. Those that have no
 * file of their own go into `own`.
 */
bool library_read_tilesets(Library *library, Library *own, const Element *owner, const char *file,
                           Tilesets *tilesets, Error *error);
const Template *library_template(Library *library, const char *source, const char *file,
                                 Error *error);

bool tiled_root_is(const Element *root, const char *kind, Error *error);
/* Under either spelling; "" when it has none. */
const char *tiled_class(const Element *element);

typedef struct Tile {
    const Tileset *tileset;
    const Element *element; /* NULL for a plain tile of a sheet */
    uint32_t gid, id;
} Tile;

/* By its id within the tileset, and with no gid. False if there is none. */
bool tileset_tile(const Tileset *tileset, uint32_t id, Tile *tile);
bool tile_find(const Tilesets *tilesets, uint32_t gid, Tile *tile, Error *error);
/* Sets the spec's image, and its part of that. Strings go into the arena. */
bool tile_to_spec(const Tile *tile, Arena *arena, SpriteSpec *spec, Error *error);
bool image_to_spec(const Element *image, const char *file, Arena *arena, SpriteSpec *spec,
                   Error *error);

/* Reads a file of this kind, in XML or JSON, into the library's arena. NULL on failure. */
const Element *library_read_root(Library *library, const char *path, const char *kind,
                                 Error *error);
