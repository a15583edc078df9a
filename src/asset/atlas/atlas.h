/* What the readers of atlases share. Each lists pages and frames, and opens no image. */
#pragma once

#include "asset/format.h"
#include "read/json.h"
#include "read/xml.h"

typedef struct Atlas {
    Asset *asset;  /* until the sheets are read, a frame's `sheet` is its page */
    Strings pages; /* each sheet as the file names it; "" when it does not */
    int64_t stencil_pixels;
} Atlas;

/* Lists the frames with `parse`, and then reads the sheets that they are on. */
bool atlas_read(Asset *asset, AssetInput *file, bool (*parse)(Atlas *, Document *, Error *),
                Error *error);

/* These two are the later steps of atlas_read, for a format that finds its own sheets. */
bool atlas_read_sheet(Asset *asset, const char *path, const AssetRequest *request, Error *error);
bool atlas_frames_lie_on_sheets(Asset *asset, const AssetRequest *request, Error *error);

/* A frame's numbers as a file gives them. Fractions are rounded down. */
typedef struct PackedFrame {
    double sheet_x, sheet_y, w, h; /* the size is the upright one */
    int turns;
    bool trimmed, flip_x, flip_y;
    double x, y, frame_w, frame_h;
} PackedFrame;

/* Adds it to the last page, and returns it or NULL. The name is copied. */
AssetFrame *atlas_add_frame(Atlas *atlas, const char *name, PackedFrame packed, Error *error);
bool atlas_set_scale(Atlas *atlas, double scale, Error *error);

typedef LIST(double) Numbers;

/* Keeps only the frame's pixels in these triangles: indices of points that are x,y on the sheet. */
bool atlas_add_stencil(Atlas *atlas, AssetFrame *frame, const Numbers *points,
                       const Numbers *triangles, Error *error);

#define FAIL_OTHER_KIND(error, sign)                                                               \
    FAIL(error, "this kind of atlas is not read, as %s; export it as JSON, hash or array", sign)
#define FAIL_REPEATED_NAME(error, name)                                                            \
    FAIL(error, "the frame name %.200s is repeated; export with a different name for each", name)

/* Two members of owner[key], named by one letter each. */
bool atlas_json_pair(const Json *owner, const char *key, const char letters[2], double *first,
                     double *second, Error *error);
/* The tags and slices of Aseprite's JSON, and which frame of its sprite each entry is. */
bool atlas_read_aseprite_meta(Asset *asset, const Json *meta, Error *error);
bool atlas_read_plist(Atlas *atlas, const Element *root, Error *error);
