#include "asset/frame_set.h"

bool frame_set_grid(const FrameSet *frames, ShGrid *grid) {
    const Slicing *slicing = &frames->slicing;
    const Sheet *sheet = frames->asset->sheets.items;
    if (slicing->cell_w)
        *grid = (ShGrid){{slicing->margin, slicing->margin, slicing->cell_w, slicing->cell_h},
                         {slicing->cell_w + slicing->spacing, slicing->cell_h + slicing->spacing},
                         {slicing_cells_along(slicing, sheet->w, slicing->cell_w),
                          slicing_cells_along(slicing, sheet->h, slicing->cell_h)}};
    return slicing->cell_w;
}

static ShCut cell_cut(const Slicing *slicing, const Sheet *sheet, uint32_t cell) {
    int32_t columns = (int32_t)sh_max(1, slicing_cells_along(slicing, sheet->w, slicing->cell_w));
    int32_t column = (int32_t)cell % columns;
    int32_t row = (int32_t)cell / columns;
    return sh_cut_plain(slicing->margin + column * (slicing->cell_w + slicing->spacing),
                        slicing->margin + row * (slicing->cell_h + slicing->spacing),
                        slicing->cell_w, slicing->cell_h);
}

static AssetFrame uncropped_frame(const FrameSet *frames, size_t position) {
    uint32_t number = frame_choice_at(&frames->choice, position);
    if (!frames->slicing.cell_w)
        return frames->asset->frames.items[number];
    return (AssetFrame){.cut = cell_cut(&frames->slicing, frames->asset->sheets.items, number)};
}

AssetFrame frame_set_at(const FrameSet *frames, size_t position) {
    AssetFrame frame = uncropped_frame(frames, position);
    const Slicing *slicing = &frames->slicing;
    ShCut *cut = &frame.cut;
    if (!slicing->cropped) {
        SpritehitRect declared = {0, 0, cut->frame_w, cut->frame_h};
        SpritehitRect whole =
            cut->w && cut->h && !frames->asset->frames_are_slices
                ? sh_rect_join(declared, (SpritehitRect){cut->x, cut->y, cut->w, cut->h})
                : declared;
        frame.declared = (SpritehitRect){-whole.x, -whole.y, declared.w, declared.h};
        cut->x -= (int32_t)whole.x;
        cut->y -= (int32_t)whole.y;
        cut->frame_w = (int32_t)whole.w;
        cut->frame_h = (int32_t)whole.h;
        return frame;
    }
    frame.declared = (SpritehitRect){0, 0, slicing->crop_w, slicing->crop_h};
    /* The pivot stays on the same point of the picture. */
    if (slicing->crop_w && slicing->crop_h)
        frame.pivot = (SpritehitVector){
            (frame.pivot.x * frame.cut.frame_w - slicing->crop_x) / slicing->crop_w,
            (frame.pivot.y * frame.cut.frame_h - slicing->crop_y) / slicing->crop_h};
    frame.cut.x -= slicing->crop_x;
    frame.cut.y -= slicing->crop_y;
    frame.cut.frame_w = slicing->crop_w;
    frame.cut.frame_h = slicing->crop_h;
    return frame;
}

static bool count_frames(const FrameSet *frames, uint32_t *count, Error *error) {
    const Asset *asset = frames->asset;
    const Slicing *slicing = &frames->slicing;
    const Sheet *image = asset->sheets.items;
    *count = slicing->as_still && !asset->is_a_collision_mask ? 1 : (uint32_t)asset->frames.count;
    if (!slicing->cell_w)
        return true;
    if (asset->has_odd_frames || *count > 1)
        return FAIL(error, "grid is for still images, and this is %s",
                    asset->names_frames ? "an atlas, or a set of named frames"
                    : *count > 1        ? "an animation"
                                        : "a slice");
    *count = (uint32_t)(slicing_cells_along(slicing, image->w, slicing->cell_w) *
                        slicing_cells_along(slicing, image->h, slicing->cell_h));
    return *count || FAIL(error, "grid: no whole %dx%d cell fits in its %dx%d pixels",
                          slicing->cell_w, slicing->cell_h, image->w, image->h);
}

static bool verify_frames(FrameSet *frames, Error *error) {
    const Slicing *slicing = &frames->slicing;
    size_t distinct = frames->asset->has_odd_frames ? frames->choice.count : 1;
    int64_t pixels = 0;
    for (size_t i = 0; i < distinct; i++) {
        ShCut cut = uncropped_frame(frames, i).cut;
        if (slicing->cropped && (slicing->crop_x + slicing->crop_w > cut.frame_w ||
                                 slicing->crop_y + slicing->crop_h > cut.frame_h))
            return FAIL(error, "crop: %dx%d+%d+%d lies outside the %dx%d frame", slicing->crop_w,
                        slicing->crop_h, slicing->crop_x, slicing->crop_y, cut.frame_w,
                        cut.frame_h);
        pixels += (int64_t)cut.w * cut.h;
        AssetFrame frame = frame_set_at(frames, i);
        frames->overhangs |=
            frame.declared.w != frame.cut.frame_w || frame.declared.h != frame.cut.frame_h;
    }
    return pixels <= MAX_PIXELS_OF_ALL_FRAMES ||
           FAIL(error, "its frames are past the limit of 2^30 pixels");
}

bool frame_set_make(FrameSet *frames, Asset *asset, const AssetRef *ref, bool as_played,
                    Error *error) {
    *frames = (FrameSet){.asset = asset, .slicing = ref->slicing};
    ShGrid grid;
    if (ref->slicing.is_loose && frame_set_grid(frames, &grid) &&
        !(asset_is_a_still_image(asset) && grid.count.x && grid.count.y))
        frames->slicing.cell_w = frames->slicing.cell_h = 0;
    uint32_t available;
    if (!count_frames(frames, &available, error))
        return false;
    frames->labelled =
        !ref->slicing.as_still && (ref->frame || available > 1 || asset->names_frames);
    return frame_choice_make(&frames->choice, asset, available, ref->frame, as_played, error) &&
           verify_frames(frames, error);
}

bool frame_set_cut_masks(FrameSet *frames, Error *error) {
    size_t count = frames->choice.count;
    const SpritehitMask **masks = ARENA_NEW(&frames->asset->arena, const SpritehitMask *, count);
    for (size_t i = 0; i < count; i++) {
        AssetFrame frame = frame_set_at(frames, i);
        if (!(masks[i] = asset_cut(frames->asset, frames->asset->sheets.items[frame.sheet].mask,
                                   &frame.cut)))
            return FAIL_NO_MEMORY(error);
    }
    frames->masks = masks;
    return true;
}
