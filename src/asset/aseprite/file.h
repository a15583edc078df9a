/* An Aseprite file: its chunks are listed and verified first, and then its frames are composed. */
#pragma once

#include "asset/format.h"
#include "base/cursor.h"

enum { LAYER_VISIBLE = 1, LAYER_BACKGROUND = 8, LAYER_REFERENCE = 64 };
enum { IMAGE_LAYER, GROUP_LAYER, TILEMAP_LAYER };
enum { RAW_CEL, LINKED_CEL, PACKED_CEL, TILEMAP_CEL };
enum { OLD_PALETTE = 4, OLD_DIM_PALETTE = 11, PALETTE = 0x2019 };
enum { TILESET_IS_HERE = 2, TILE_0_IS_EMPTY = 4 };

typedef struct AseLayer {
    const char *name, *path;
    uint32_t parent; /* counted from 1; 0 for none */
    uint32_t flags, type, level, blend_mode, opacity, tileset;
    bool drawn;
} AseLayer;

typedef struct AsePicture {
    uint32_t type, w, h; /* of a tilemap, in tiles */
    uint32_t id_mask, flip_x_mask, flip_y_mask, diagonal_mask;
    Cursor data;
} AsePicture;

typedef struct AseCel {
    uint32_t frame, layer, opacity;
    int32_t x, y, z;
    AsePicture picture;
} AseCel;

typedef struct AseTileset {
    uint32_t id, flags, count, w, h;
    Cursor data;
    uint8_t *pixels; /* NULL until needed */
} AseTileset;

typedef struct AsePaletteChange {
    uint32_t frame, type;
    Cursor data;
} AsePaletteChange;

typedef struct AseFile {
    uint32_t frame_count, w, h, pixel_size, clear_index, palette_size;
    bool has_layer_opacity;
    LIST(AseLayer) layers;
    LIST(AseCel) cels; /* by frame */
    LIST(AseTileset) tilesets;
    LIST(AsePaletteChange) palettes;
    Table cels_by_place, tilesets_by_id; /* to their indices */
} AseFile;

/* Tags, slices and the names of layers go straight to the asset. Free it after a failure too. */
bool ase_read(AseFile *file, const Input *input, Asset *asset, Error *error);
void ase_free(AseFile *file);

typedef struct AsePalette {
    uint32_t size;
    uint8_t colours[256][4];
    bool is_new; /* once a chunk of the new kind is seen, the old ones no longer count */
} AsePalette;

AsePalette ase_first_palette(const AseFile *file);
bool ase_change_palette(AsePalette *palette, AsePaletteChange change, Error *error);
/* As Aseprite exports them. On failure the image is empty. */
bool ase_compose(AseFile *file, const AssetRequest *request, Image *image, Error *error);

#define FAIL_DAMAGED_ASE(error, ...) FAIL(error, "damaged Aseprite file: " __VA_ARGS__)
