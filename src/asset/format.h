/* What the reader of an asset format is given, and what it can call. */
#pragma once

#include "asset/asset.h"
#include "read/document.h"

typedef struct AssetInput {
    const AssetRequest *request;
    Input *input;
    uint8_t head[INPUT_HEAD_SIZE];
    size_t head_size;
    Document document; /* all zero unless the file is text */
} AssetInput;

typedef struct AssetFormat {
    bool (*recognises)(const AssetInput *file);
    /* On failure error->line is set where known. */
    bool (*read)(Asset *asset, AssetInput *file, Error *error);
    /* See asset_owner_of. It gives NULL for an image that is not this format's, and may itself be
     * NULL. */
    const char *(*owner_of)(const char *image, Arena *arena);
} AssetFormat;

extern const AssetFormat ASEPRITE_FORMAT, JSON_ATLAS_FORMAT, XML_ATLAS_FORMAT, SPRITE_FRAMES_FORMAT,
    GDX_ATLAS_FORMAT, GAMEMAKER_SPRITE_FORMAT;

bool asset_read_folder(Asset *asset, const AssetRequest *request, Error *error);

/* Takes over the image's frames as sheets. */
void asset_add_sheets(Asset *asset, Image *image);
/* The same, and each is a frame too. */
void asset_add_animation(Asset *asset, Image *image);
/* Adds a sheet that has no colours, and frees the bitmap. */
bool asset_add_bitmap(Asset *asset, ShBitmap *bitmap, Error *error);
/* The asset frees it. */
void asset_keep_mask(Asset *asset, SpritehitMask *mask);
void frame_set_pivot_in_pixels(AssetFrame *frame, SpritehitVector pivot);
/* Gives the frames their pivots; and if the request names slices, those in place of the art. */
bool asset_apply_slices(Asset *asset, const AssetRequest *request, Error *error);
/* Whether this is a file. Either way, the asset is stale once that changes. */
bool asset_look_for(Asset *asset, const char *path);
