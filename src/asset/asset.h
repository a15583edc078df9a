/* A file of art: read, verified whole, and turned into sheets of masks and the frames on them. */
#pragma once

#include "base/table.h"
#include "core/inner.h"
#include "image/memo.h"

enum { UNKNOWN_MOMENT = -1 };

#define FAIL_UNKNOWN_MOMENTS(error, what)                                                          \
    FAIL(error, "the names of its entries do not tell which frames " what " means; "               \
                "export one sprite with the usual names, or check the .aseprite file itself")

typedef struct AssetFrame {
    const char *name; /* NULL unless the asset names its frames */
    size_t sheet;
    ShCut cut;
    SpritehitRect
        declared;   /* set by frame_set_at: the box that origins measure, in the cut's frame */
    int32_t moment; /* its number in the animation that tags and slices count in */
    bool has_pivot;
    SpritehitVector pivot; /* in fractions of the declared box */
} AssetFrame;

typedef struct AssetTag {
    const char *name;
    int64_t first, last;    /* moments */
    const uint32_t *listed; /* or NULL. If not, `first` and `last` count in this list of frames. */
    bool reversed;
} AssetTag;

/* It holds from its moment until the next key's. */
typedef struct SliceKey {
    int64_t moment;
    SpritehitRect bounds;
    SpritehitVector pivot; /* from their corner */
} SliceKey;

typedef struct AssetSlice {
    const char *name;
    SliceKey *keys;
    size_t key_count;
    bool has_pivot;
} AssetSlice;

typedef struct AssetFile {
    const char *path;
    FileStamp stamp;
} AssetFile;

typedef struct Asset {
    Arena arena;
    LIST(Sheet) sheets;
    LIST(AssetFrame) frames;
    LIST(AssetTag) tags;
    LIST(AssetSlice) slices;
    Strings layers;                    /* their paths */
    bool names_frames, has_odd_frames; /* the second: they may differ in size, and overhang */
    bool frames_are_slices;            /* so the art round each frame is no part of it */
    bool has_a_collision_mask;
    bool is_a_collision_mask; /* in place of the art, as #mask asked */
    bool in_playing_order;    /* packers shuffle */
    double scale;             /* at which it was packed; 0 if that is 1 */
    LIST(AssetFile) files;    /* all that were looked for */
    const char
        *substitute; /* the file that was read because the written one is not there; or NULL */
    bool is_private; /* pictures must not show its art */

    Table frames_by_name, frames_by_stem; /* filled when first needed */
    LIST(SpritehitMask *) cuts;
    Table tiny_cuts; /* by their pixels: a fine grid has few that differ */
    size_t mask_bytes;
} Asset;

typedef struct AssetRequest {
    Files *files;
    ImageMemo *memo;
    const char *path;
    const char *folder, *layers, *slice; /* as in an AssetRef */
    const char *slices_as_frames; /* a glob of the slices that are to be its frames, or NULL */
    bool wants_collision_mask;    /* if its format has one */
    Input *stream;                /* already loaded; NULL to open the path */
    Solidity solidity;
    Extras extras;
} AssetRequest;

/* Errors name the file. Free the asset after a failure too. */
bool asset_load(Asset *asset, const AssetRequest *request, Error *error);
void asset_free(Asset *asset);
/* The file of art that this image is a piece of, "" if an editor made it for itself, or else the
 * path. */
const char *asset_owner_of(const char *path, Arena *arena);

static inline bool asset_is_a_still_image(const Asset *asset) {
    return !asset->has_odd_frames && asset->frames.count == 1;
}

/* Whether a file that it was made from has changed, come or gone since. */
bool asset_is_stale(const Asset *asset);
/* Marks all its masks, and those that are cut later. */
void asset_set_private(Asset *asset, bool is_private);
size_t asset_bytes(const Asset *asset);

/* The asset owns the mask. NULL without memory. */
const SpritehitMask *asset_cut(Asset *asset, const SpritehitMask *sheet, const ShCut *cut);
