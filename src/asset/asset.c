#include "asset/format.h"
#include "image/private.h"

#include <string.h>

bool asset_look_for(Asset *asset, const char *path) {
    AssetFile file = {.path = path};
    bool found = file_stamp(path, &file.stamp);
    LIST_ADD(&asset->files, file);
    return found;
}

void asset_add_sheets(Asset *asset, Image *image) {
    for (size_t i = 0; i < image->frames.count; i++) {
        LIST_ADD(&asset->sheets, image->frames.items[i]);
        asset->mask_bytes += sheet_bytes(&image->frames.items[i]);
    }
    free(image->frames.items);
}

void asset_add_animation(Asset *asset, Image *image) {
    for (size_t i = 0; i < image->frames.count; i++)
        LIST_ADD(&asset->frames, (AssetFrame){.sheet = i,
                                              .cut = sh_cut_plain(0, 0, image->w, image->h),
                                              .moment = (int32_t)i});
    asset->in_playing_order = true;
    asset_add_sheets(asset, image);
}

bool asset_add_bitmap(Asset *asset, ShBitmap *bitmap, Error *error) {
    Sheet sheet = {bitmap->w, bitmap->h, .rgba = NULL};
    sheet.mask = sh_mask_from_bitmap(bitmap, (SpritehitPixel){0}, bitmap->w, bitmap->h);
    sheet.firm = sh_mask_from_bitmap(bitmap, (SpritehitPixel){0}, bitmap->w, bitmap->h);
    sh_bitmap_free(bitmap);
    LIST_ADD(&asset->sheets, sheet);
    if (!sheet.mask || !sheet.firm)
        return FAIL_NO_MEMORY(error);
    asset->mask_bytes += sheet_bytes(&sheet);
    return true;
}

void asset_keep_mask(Asset *asset, SpritehitMask *mask) {
    LIST_ADD(&asset->cuts, mask);
    if (asset->is_private)
        mask_set_private(mask, true);
    asset->mask_bytes += sh_mask_bytes(mask);
}

void frame_set_pivot_in_pixels(AssetFrame *frame, SpritehitVector pivot) {
    frame->has_pivot = true;
    frame->pivot = (SpritehitVector){frame->cut.frame_w ? pivot.x / frame->cut.frame_w : 0,
                                     frame->cut.frame_h ? pivot.y / frame->cut.frame_h : 0};
}

void asset_set_private(Asset *asset, bool is_private) {
    if (asset->is_private == is_private)
        return;
    asset->is_private = is_private;
    for (size_t i = 0; i < asset->sheets.count; i++)
        mask_set_private(asset->sheets.items[i].mask, is_private);
    for (size_t i = 0; i < asset->cuts.count; i++)
        mask_set_private(asset->cuts.items[i], is_private);
}

void asset_free(Asset *asset) {
    asset_set_private(asset, false);
    for (size_t i = 0; i < asset->sheets.count; i++)
        sheet_free(&asset->sheets.items[i]);
    for (size_t i = 0; i < asset->cuts.count; i++)
        spritehit_mask_free(asset->cuts.items[i]);
    free(asset->sheets.items);
    free(asset->frames.items);
    free(asset->tags.items);
    free(asset->slices.items);
    free(asset->layers.items);
    free(asset->files.items);
    free(asset->cuts.items);
    table_free(&asset->frames_by_name, NULL);
    table_free(&asset->frames_by_stem, NULL);
    table_free(&asset->tiny_cuts, NULL);
    arena_free(&asset->arena);
    *asset = (Asset){0};
}

bool asset_is_stale(const Asset *asset) {
    for (size_t i = 0; i < asset->files.count; i++) {
        FileStamp now;
        file_stamp(asset->files.items[i].path, &now);
        if (memcmp(&now, &asset->files.items[i].stamp, sizeof now) != 0)
            return true;
    }
    return false;
}

size_t asset_bytes(const Asset *asset) {
    enum { LISTS = 256, PER_NAME = 128 };
    size_t names =
        asset->frames_by_name.count + asset->frames_by_stem.count + asset->tiny_cuts.count;
    return LISTS + asset->mask_bytes + arena_size(&asset->arena) +
           asset->frames.capacity * sizeof(AssetFrame) + names * PER_NAME;
}

const SpritehitMask *asset_cut(Asset *asset, const SpritehitMask *sheet, const ShCut *cut) {
    if (sh_cut_is_whole(cut, sheet))
        return sheet;
    SpritehitMask *mask = sh_cut_mask(cut, sheet);
    if (!mask)
        return NULL;
    uint32_t key[SH_MASK_KEY_SIZE];
    size_t key_size = sh_mask_key(mask, key) * sizeof *key;
    void **twin = key_size ? table_slot(&asset->tiny_cuts, key, key_size) : NULL;
    if (twin && *twin) {
        spritehit_mask_free(mask);
        return *twin;
    }
    if (twin)
        *twin = mask;
    asset_keep_mask(asset, mask);
    return mask;
}
