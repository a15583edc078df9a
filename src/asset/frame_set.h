/* The frames that a sprite takes from its asset. Sprites that take the same ones share a set. */
#pragma once

#include "asset/frame_choice.h"
#include "read/asset_ref.h"

typedef struct FrameSet {
    Asset *asset;
    Slicing slicing;
    FrameChoice choice;
    bool labelled;               /* records name its frames */
    bool overhangs;              /* some mask is larger than its frame's declared box */
    const SpritehitMask **masks; /* NULL until cut */
} FrameSet;

/* Verifies the frames, but cuts no mask. All its memory is the asset's. */
bool frame_set_make(FrameSet *frames, Asset *asset, const AssetRef *ref, bool as_played,
                    Error *error);
bool frame_set_cut_masks(FrameSet *frames, Error *error);
/* False if they are not cut from one. */
bool frame_set_grid(const FrameSet *frames, ShGrid *grid);
/* As it is after the grid and the crop. Its cut's frame takes in all that hangs out. */
AssetFrame frame_set_at(const FrameSet *frames, size_t position);
