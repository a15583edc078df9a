/* A file of art: read, verified whole, and turned into sheets of masks and the frames on them. */
#pragma once

#include "base/table.h"
#include "core/inner.h"
#include "image/image.h"

typedef struct AssetFrame {
    const char *name; /* NULL unless the asset names its frames */
    size_t sheet;
    ShCut cut;
    bool has_pivot;
    SpritehitVector pivot; /* in fractions of the untrimmed frame */
} AssetFrame;

typedef struct AssetTag {
    const char *name;
    int64_t first, last;
} AssetTag;

typedef struct AssetFile {
    const char *path;
    FileStamp stamp;
} AssetFile;

typedef struct Asset {
    Arena arena;
    LIST(Sheet) sheets;
    LIST(AssetFrame) frames;
    LIST(AssetTag) tags;
    bool names_frames;
    bool in_playing_order; /* packers shuffle */
    const char *note;      /* for the user, once; or NULL */
    LIST(AssetFile) files; /* all that were looked for */

    Table frames_by_name, frames_by_stem; /* filled when first needed */
    LIST(SpritehitMask *) cuts;
    Table tiny_cuts; /* by their pixels: a fine grid has few that differ */
    size_t mask_bytes;
} Asset;

typedef struct AssetRequest {
    Files *files;
    const char *path;
    Input *stream; /* already loaded; NULL to open the path */
    Solidity solidity;
    Extras extras;
} AssetRequest;

/* Errors name the file. Free the asset after a failure too. */
bool asset_load(Asset *asset, const AssetRequest *request, Error *error);
void asset_free(Asset *asset);

/* Whether a file that it was made from has changed, come or gone since. */
bool asset_is_stale(const Asset *asset);
size_t asset_bytes(const Asset *asset);

/* The asset owns the mask. NULL without memory. */
const SpritehitMask *asset_cut(Asset *asset, const SpritehitMask *sheet, const ShCut *cut);
