/* What the readers of atlases share. Each lists pages and frames, and opens no image. */
#pragma once

#include "asset/format.h"

typedef struct Atlas {
    Asset *asset;  /* until the sheets are read, a frame's `sheet` is its page */
    Strings pages; /* each sheet as the file names it; "" when it does not */
} Atlas;

/* Lists the frames with `parse`, and then reads the sheets that they are on. */
bool atlas_read(Asset *asset, AssetInput *file, bool (*parse)(Atlas *, Document *, Error *),
                Error *error);

/* A frame's numbers as a file gives them. Fractions are rounded down. */
typedef struct PackedFrame {
    double sheet_x, sheet_y, w, h; /* the size is the upright one */
    int turns;
    bool trimmed;
    double x, y, frame_w, frame_h;
} PackedFrame;

/* Adds it to the last page, and returns it or NULL. The name is copied. */
AssetFrame *atlas_add_frame(Atlas *atlas, const char *name, PackedFrame packed, Error *error);
void atlas_set_pivot_in_pixels(AssetFrame *frame, SpritehitVector pivot);
