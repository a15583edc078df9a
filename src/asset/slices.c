/* Aseprite's slices: named rectangles that change over an animation. */
#include "asset/format.h"
#include "base/names.h"

#include <string.h>

typedef LIST(const AssetSlice *) Slices;

#define FAIL_TOO_MANY_SLICES(error)                                                                \
    FAIL(error, "its slices are past the limit of 32,767 pixels a side, or 2^30 in all")

/* NULL before its first key, and where it is turned off. */
static const SliceKey *key_at(const AssetSlice *slice, int32_t moment) {
    size_t passed = 0;
    BISECT(passed, slice->key_count, middle, slice->keys[middle].moment <= moment);
    const SliceKey *key = passed ? &slice->keys[passed - 1] : NULL;
    return key && key->bounds.w > 0 && key->bounds.h > 0 ? key : NULL;
}

static int by_moment(const void *a, const void *b) {
    return ORDER(((const SliceKey *)a)->moment, ((const SliceKey *)b)->moment);
}

/* With several, none is the sprite's. */
static const AssetSlice *only_pivot(const Asset *asset, const char *glob) {
    const AssetSlice *found = NULL;
    for (size_t i = 0; i < asset->slices.count; i++) {
        const AssetSlice *slice = &asset->slices.items[i];
        if (!slice->has_pivot || !glob_matches(glob, slice->name))
            continue;
        if (found)
            return NULL;
        found = slice;
    }
    return found;
}

static void set_pivots(Asset *asset, const AssetSlice *slice) {
    for (size_t i = 0; slice && i < asset->frames.count; i++) {
        const SliceKey *key = key_at(slice, asset->frames.items[i].moment);
        if (key)
            frame_set_pivot_in_pixels(&asset->frames.items[i],
                                      (SpritehitVector){(double)key->bounds.x + key->pivot.x,
                                                        (double)key->bounds.y + key->pivot.y});
    }
}

static SpritehitRect area_at(const Slices *slices, int32_t moment, int64_t *work) {
    SpritehitRect area = {0};
    for (size_t i = 0; i < slices->count; i++) {
        const SliceKey *key = key_at(slices->items[i], moment);
        area = key ? sh_rect_join(area, key->bounds) : area;
        *work += 1 + (key ? sh_min(sh_rect_area(key->bounds), MAX_PIXELS_OF_ALL_FRAMES) : 0);
    }
    return area;
}

static bool add_sheet(Asset *asset, const Slices *slices, int32_t moment, SpritehitRect area,
                      Error *error) {
    ShBitmap bitmap;
    if (!sh_bitmap_init(&bitmap, (int)area.w, (int)area.h))
        return FAIL_NO_MEMORY(error);
    for (size_t i = 0; i < slices->count; i++) {
        const SliceKey *key = key_at(slices->items[i], moment);
        for (int64_t y = 0; key && y < key->bounds.h; y++)
            sh_bitmap_set_run(&bitmap, key->bounds.x - area.x,
                              key->bounds.x - area.x + key->bounds.w, key->bounds.y - area.y + y);
    }
    return asset_add_bitmap(asset, &bitmap, error);
}

static bool replace_art(Asset *asset, const Slices *slices, Error *error) {
    int64_t work = 0;
    for (size_t i = 0; i < asset->frames.count; i++) {
        AssetFrame *frame = &asset->frames.items[i];
        if (frame->moment == UNKNOWN_MOMENT)
            return FAIL_UNKNOWN_MOMENTS(error, "a slice");
        SpritehitRect area = area_at(slices, frame->moment, &work);
        SpritehitRect whole =
            sh_rect_join(area, (SpritehitRect){0, 0, frame->cut.frame_w, frame->cut.frame_h});
        if (!sh_size_allowed(whole.w, whole.h) ||
            (work += sh_rect_area(area)) > MAX_PIXELS_OF_ALL_FRAMES)
            return FAIL_TOO_MANY_SLICES(error);
        frame->sheet = asset->sheets.count;
        frame->cut = (ShCut){.w = (int32_t)area.w,
                             .h = (int32_t)area.h,
                             .x = (int32_t)area.x,
                             .y = (int32_t)area.y,
                             .frame_w = frame->cut.frame_w,
                             .frame_h = frame->cut.frame_h};
        if (!add_sheet(asset, slices, frame->moment, area, error))
            return false;
    }
    return asset->has_odd_frames = true;
}

static AssetFrame frame_within(AssetFrame frame, const AssetSlice *slice, const SliceKey *key) {
    frame.cut.x -= (int32_t)key->bounds.x;
    frame.cut.y -= (int32_t)key->bounds.y;
    frame.cut.frame_w = (int32_t)key->bounds.w;
    frame.cut.frame_h = (int32_t)key->bounds.h;
    frame.has_pivot = false;
    if (slice->has_pivot)
        frame_set_pivot_in_pixels(&frame, key->pivot);
    return frame;
}

/* In an animation, each slice gives a frame for each moment at which it is on: hand/0, hand/1. */
static bool add_slice_as_frames(Asset *asset, const AssetSlice *slice, size_t moments,
                                int64_t *pixels, Error *error) {
    for (size_t i = 0; i < moments; i++) {
        AssetFrame whole = asset->frames.items[i];
        if (whole.moment == UNKNOWN_MOMENT)
            return FAIL_UNKNOWN_MOMENTS(error, "a slice");
        const SliceKey *key = key_at(slice, whole.moment);
        if (!key)
            continue;
        SpritehitRect extent = sh_rect_join(key->bounds, (SpritehitRect){0, 0, 1, 1});
        /* Each frame takes memory, however few pixels it has. */
        if (!sh_size_allowed(extent.w, extent.h) ||
            (*pixels += 1024 + sh_rect_area(key->bounds)) > MAX_PIXELS_OF_ALL_FRAMES)
            return FAIL_TOO_MANY_SLICES(error);
        AssetFrame frame = frame_within(whole, slice, key);
        frame.name = moments > 1 ? arena_format(&asset->arena, "%s/%d", slice->name, whole.moment)
                                 : slice->name;
        LIST_ADD(&asset->frames, frame);
    }
    return true;
}

static bool make_frames_of(Asset *asset, const Slices *slices, Error *error) {
    size_t moments = asset->frames.count;
    int64_t pixels = 0;
    for (size_t i = 0; i < slices->count; i++)
        if (!add_slice_as_frames(asset, slices->items[i], moments, &pixels, error))
            return false;
    asset->frames.count -= moments;
    memmove(asset->frames.items, asset->frames.items + moments,
            asset->frames.count * sizeof(AssetFrame));
    asset->names_frames = asset->has_odd_frames = asset->frames_are_slices =
        asset->in_playing_order = true;
    return asset->frames.count || FAIL(error, "those slices are turned off in every frame");
}

bool asset_apply_slices(Asset *asset, const AssetRequest *request, Error *error) {
    const char *glob = request->slice ? request->slice : request->slices_as_frames;
    if (request->slice && request->slices_as_frames)
        return FAIL(
            error,
            "#slice: takes the art within slices, and slice= their rectangles; give only one");
    Slices chosen = {0};
    Suggestions suggestions = {.typed = glob};
    for (size_t i = 0; i < asset->slices.count; i++) {
        AssetSlice *slice = &asset->slices.items[i];
        qsort(slice->keys, slice->key_count, sizeof *slice->keys, by_moment);
        if (glob && glob_matches(glob, slice->name))
            LIST_ADD(&chosen, slice);
        else if (glob)
            suggestions_offer(&suggestions, slice->name);
    }
    const AssetSlice *own = request->slice ? only_pivot(asset, request->slice) : NULL;
    set_pivots(asset, own ? own : only_pivot(asset, "*"));
    if (glob && !chosen.count) {
        error_set(error, "no slice '%.200s'%s", glob,
                  asset->slices.count ? "" : "; it has no slices");
        suggestions_append(&suggestions, error);
        return false;
    }
    bool ok = !glob || (request->slice ? replace_art : make_frames_of)(asset, &chosen, error);
    free(chosen.items);
    return ok;
}
