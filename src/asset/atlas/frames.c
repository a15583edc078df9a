/* From the numbers in an atlas to a frame. */
#include "asset/atlas/atlas.h"

static bool to_pixels(double value, double least, int32_t *pixels) {
    bool fits = value >= least && value <= SPRITEHIT_MAX_SIDE;
    *pixels = fits ? (int32_t)floor(value) : 0;
    return fits;
}

AssetFrame *atlas_add_frame(Atlas *atlas, const char *name, PackedFrame packed, Error *error) {
    if (!packed.trimmed || packed.frame_w == 0 || packed.frame_h == 0) {
        packed.x = packed.y = 0;
        packed.frame_w = packed.w;
        packed.frame_h = packed.h;
    }
    packed.x = packed.flip_x ? packed.frame_w - packed.x - packed.w : packed.x;
    packed.y = packed.flip_y ? packed.frame_h - packed.y - packed.h : packed.y;
    ShCut cut = {.turns = packed.turns, .flip_x = packed.flip_x, .flip_y = packed.flip_y};
    if (!to_pixels(packed.sheet_x, -SPRITEHIT_MAX_SIDE, &cut.sheet_x) ||
        !to_pixels(packed.sheet_y, -SPRITEHIT_MAX_SIDE, &cut.sheet_y) ||
        !to_pixels(packed.w, 0, &cut.w) || !to_pixels(packed.h, 0, &cut.h)) {
        error_set(error, "it lies outside its sheet");
        return NULL;
    }
    if (!to_pixels(packed.x, -SPRITEHIT_MAX_SIDE, &cut.x) ||
        !to_pixels(packed.y, -SPRITEHIT_MAX_SIDE, &cut.y) ||
        !to_pixels(packed.frame_w, 0, &cut.frame_w) ||
        !to_pixels(packed.frame_h, 0, &cut.frame_h) ||
        !sh_size_allowed(sh_max(cut.frame_w, cut.x + cut.w) - sh_min(cut.x, 0),
                         sh_max(cut.frame_h, cut.y + cut.h) - sh_min(cut.y, 0))) {
        error_set(
            error,
            "its size is negative, or past the limit of 32,767 pixels a side and 2^28 in all");
        return NULL;
    }
    LIST_ADD(&atlas->asset->frames, (AssetFrame){.name = arena_string(&atlas->asset->arena, name),
                                                 .sheet = atlas->pages.count - 1,
                                                 .cut = cut,
                                                 .moment = (int32_t)atlas->asset->frames.count});
    return &atlas->asset->frames.items[atlas->asset->frames.count - 1];
}

bool atlas_set_scale(Atlas *atlas, double scale, Error *error) {
    if (scale != 1)
        atlas->asset->scale = scale;
    return scale > 0 || FAIL(error, "its scale must be above 0");
}

static bool place_triangle(const Numbers *points, const double *indices, SpritehitVector corners[3],
                           SpritehitSprite *triangle) {
    for (int i = 0; i < 3; i++) {
        if (!(indices[i] >= 0 && 2 * indices[i] + 1 < (double)points->count))
            return false;
        const double *point = points->items + 2 * (size_t)indices[i];
        corners[i] = (SpritehitVector){point[0], point[1]};
    }
    SpritehitFigure figure = spritehit_polygon_figure(corners, 3);
    SpritehitPlacement placement = spritehit_default_placement(&figure);
    return !spritehit_place(&figure, &placement, triangle);
}

bool atlas_add_stencil(Atlas *atlas, AssetFrame *frame, const Numbers *points,
                       const Numbers *triangles, Error *error) {
    SpritehitRect taken = sh_cut_footprint(&frame->cut);
    ShBitmap bitmap;
    if (!sh_bitmap_init(&bitmap, (int)taken.w, (int)taken.h))
        return FAIL_NO_MEMORY(error);
    atlas->stencil_pixels += sh_rect_area(taken);
    bool ok = triangles->count && triangles->count % 3 == 0;
    for (size_t i = 0; ok && i < triangles->count; i += 3) {
        SpritehitVector corners[3];
        SpritehitSprite triangle;
        if (!(ok = place_triangle(points, triangles->items + i, corners, &triangle)))
            break;
        SpritehitRect area = sh_rect_meet(taken, spritehit_bounds(&triangle));
        ok = (atlas->stencil_pixels += sh_rect_area(area)) <= MAX_PIXELS_OF_ALL_FRAMES;
        for (int64_t y = area.y; ok && y < area.y + area.h; y++)
            for (int64_t x = area.x; x < area.x + area.w; x++)
                if (spritehit_covers(&triangle, x, y))
                    sh_bitmap_set(&bitmap, x - taken.x, y - taken.y);
    }
    SpritehitMask *stencil = sh_mask_from_bitmap(&bitmap, (SpritehitPixel){taken.x, taken.y},
                                                 SPRITEHIT_MAX_SIDE, SPRITEHIT_MAX_SIDE);
    sh_bitmap_free(&bitmap);
    if (!stencil)
        return FAIL_NO_MEMORY(error);
    asset_keep_mask(atlas->asset, stencil);
    frame->cut.stencil = stencil;
    return ok || FAIL(error,
                      "the triangles of its polygon are damaged, or past the limit of 2^30 pixels");
}
