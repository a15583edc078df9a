/* From the numbers in an atlas to a frame. */
#include "asset/atlas/atlas.h"

static bool to_pixels(double value, double least, int32_t *pixels) {
    bool fits = value >= least && value <= SPRITEHIT_MAX_SIDE;
    *pixels = fits ? (int32_t)floor(value) : 0;
    return fits;
}

AssetFrame *atlas_add_frame(Atlas *atlas, const char *name, PackedFrame packed, Error *error) {
    if (!packed.trimmed) {
        packed.x = packed.y = 0;
        packed.frame_w = packed.w;
        packed.frame_h = packed.h;
    }
    ShCut cut = {.turns = packed.turns};
    if (!to_pixels(packed.sheet_x, 0, &cut.sheet_x) ||
        !to_pixels(packed.sheet_y, 0, &cut.sheet_y) || !to_pixels(packed.w, 0, &cut.w) ||
        !to_pixels(packed.h, 0, &cut.h)) {
        error_set(error, "it lies outside its sheet");
        return NULL;
    }
    if (!to_pixels(packed.x, -SPRITEHIT_MAX_SIDE, &cut.x) ||
        !to_pixels(packed.y, -SPRITEHIT_MAX_SIDE, &cut.y) ||
        !to_pixels(packed.frame_w, 0, &cut.frame_w) ||
        !to_pixels(packed.frame_h, 0, &cut.frame_h) || !sh_size_allowed(cut.frame_w, cut.frame_h)) {
        error_set(
            error,
            "its size is negative, or past the limit of 32,767 pixels a side and 2^28 in all");
        return NULL;
    }
    LIST_ADD(&atlas->asset->frames, (AssetFrame){.name = arena_string(&atlas->asset->arena, name),
                                                 .sheet = atlas->pages.count - 1,
                                                 .cut = cut});
    return &atlas->asset->frames.items[atlas->asset->frames.count - 1];
}

void atlas_set_pivot_in_pixels(AssetFrame *frame, SpritehitVector pivot) {
    frame->has_pivot = true;
    frame->pivot = (SpritehitVector){frame->cut.frame_w ? pivot.x / frame->cut.frame_w : 0,
                                     frame->cut.frame_h ? pivot.y / frame->cut.frame_h : 0};
}
