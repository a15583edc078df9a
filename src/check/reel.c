#include "check/reel.h"

#include "core/rect.h"

Slicing slicing_of(const SpriteSpec *spec) {
    return (Slicing){spec->cell_w,
                     spec->cell_h,
                     spec->margin,
                     spec->spacing,
                     spec->crop_x,
                     spec->crop_y,
                     spec_has(spec, KEY_CROP) ? spec->crop_w : -1,
                     spec->crop_h};
}

static int32_t cells_along(const Slicing *slicing, int sheet_side, int32_t cell_side) {
    return (int32_t)sh_max(0, (sheet_side - slicing->margin + slicing->spacing) /
                                  (cell_side + slicing->spacing));
}

static ShCut cell_cut(const Slicing *slicing, const Image *sheet, uint32_t cell) {
    int32_t columns = (int32_t)sh_max(1, cells_along(slicing, sheet->w, slicing->cell_w));
    int32_t column = (int32_t)cell % columns;
    int32_t row = (int32_t)cell / columns;
    return sh_cut_plain(slicing->margin + column * (slicing->cell_w + slicing->spacing),
                        slicing->margin + row * (slicing->cell_h + slicing->spacing),
                        slicing->cell_w, slicing->cell_h);
}

static ReelFrame uncropped_frame(const Reel *reel, size_t position) {
    const Source *source = reel->source;
    const Image *image = source->sheets.items;
    uint32_t number = selection_at(&reel->selection, position);
    if (source->is_atlas) {
        const AtlasFrame *frame = &source->atlas.frames.items[number];
        return (ReelFrame){image[source->sheet_of_page[frame->page]].frames.items,
                           frame->cut,
                           frame->name,
                           number,
                           frame->has_pivot,
                           frame->pivot};
    }
    bool is_cell = reel->slicing.cell_w;
    return (ReelFrame){.sheet = &image->frames.items[is_cell ? 0 : number],
                       .cut = is_cell ? cell_cut(&reel->slicing, image, number)
                                      : sh_cut_plain(0, 0, image->w, image->h),
                       .number = number};
}

ReelFrame reel_frame(const Reel *reel, size_t position) {
    ReelFrame frame = uncropped_frame(reel, position);
    const Slicing *slicing = &reel->slicing;
    if (slicing->crop_w < 0)
        return frame;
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

static bool count_frames(const Reel *reel, bool is_tile, uint32_t *count, Error *error) {
    const Source *source = reel->source;
    const Slicing *slicing = &reel->slicing;
    const Image *image = source->sheets.items;
    *count = (uint32_t)(source->is_atlas ? source->atlas.frames.count : image->frames.count);
    if (!slicing->cell_w)
        return true;
    /* Tiled reads only the first frame of an animated sheet. */
    if (source->is_atlas || (*count > 1 && !is_tile))
        return FAIL(error, "grid is for still images, and this is an %s",
                    source->is_atlas ? "atlas" : "animation");
    *count = (uint32_t)(cells_along(slicing, image->w, slicing->cell_w) *
                        cells_along(slicing, image->h, slicing->cell_h));
    return *count || FAIL(error, "grid: no whole %dx%d cell fits in its %dx%d pixels",
                          slicing->cell_w, slicing->cell_h, image->w, image->h);
}

static bool verify_frames(const Reel *reel, Error *error) {
    const Slicing *slicing = &reel->slicing;
    /* Outside an atlas all frames are alike, and cannot overlap on their sheet. */
    size_t distinct = reel->source->is_atlas ? reel->selection.count : 1;
    int64_t pixels = 0;
    for (size_t i = 0; i < distinct; i++) {
        ShCut cut = uncropped_frame(reel, i).cut;
        if (slicing->crop_w >= 0 && (slicing->crop_x + slicing->crop_w > cut.frame_w ||
                                     slicing->crop_y + slicing->crop_h > cut.frame_h))
            return FAIL(error, "crop: %dx%d+%d+%d lies outside the %dx%d frame", slicing->crop_w,
                        slicing->crop_h, slicing->crop_x, slicing->crop_y, cut.frame_w,
                        cut.frame_h);
        pixels += (int64_t)cut.w * cut.h;
    }
    return pixels <= MAX_PIXELS_OF_ALL_FRAMES ||
           FAIL(error, "its frames are past the limit of 2^30 pixels");
}

bool reel_make(Reel *reel, Source *source, const SpriteSpec *spec, Error *error) {
    *reel = (Reel){.source = source, .slicing = slicing_of(spec)};
    uint32_t available;
    if (!count_frames(reel, spec->terms && spec->terms->tile, &available, error))
        return false;
    reel->labelled = spec->frame || available > 1 || source->is_atlas;
    return selection_make(&reel->selection, source, available, spec->frame, error) &&
           verify_frames(reel, error);
}

bool reel_cut_masks(Reel *reel, Error *error) {
    size_t count = reel->selection.count;
    const SpritehitMask **masks = ARENA_NEW(&reel->source->arena, const SpritehitMask *, count);
    for (size_t i = 0; i < count; i++) {
        ReelFrame frame = reel_frame(reel, i);
        if (!(masks[i] = source_cut(reel->source, frame.sheet, &frame.cut)))
            return FAIL_NO_MEMORY(error);
    }
    reel->masks = masks;
    return true;
}
