/* A folder of images as one animation. Its frames are named by their files. */
#include "base/folder.h"
#include "asset/format.h"
#include "base/names.h"
#include "base/path.h"

#include <string.h>

/* An Aseprite file among its exports is their source, and no further frame. */
static bool is_a_frame(const char *name) {
    return *name != '.' && ends_in_any(name, IMAGE_ENDINGS) && !ends_in_any(name, ".ase .aseprite");
}

static int in_natural_order(const void *first, const void *second) {
    const char *a = *(const char *const *)first;
    const char *b = *(const char *const *)second;
    int order = natural_compare(a, b);
    return order ? order : strcmp(a, b);
}

static bool add_frame(Asset *asset, const AssetRequest *request, const char *name, int64_t *pixels,
                      Error *error) {
    const char *path = path_join(&asset->arena, request->path, name);
    Input input;
    Image image;
    asset_look_for(asset, path);
    if (!input_open(&input, request->files, path, INPUT_FILES_ONLY, error))
        return false;
    bool ok = memo_decode(request->memo, &input, request->solidity, request->extras, &image, error);
    input_close(&input);
    if (!ok)
        return false;
    size_t frames = image.frames.count;
    LIST_ADD(&asset->frames,
             (AssetFrame){name, asset->sheets.count, sh_cut_plain(0, 0, image.w, image.h),
                          .moment = (int32_t)asset->frames.count});
    asset_add_sheets(asset, &image);
    if ((*pixels += (int64_t)image.w * image.h) > MAX_PIXELS_OF_ALL_FRAMES)
        return FAIL(error, "with it, the frames are past the limit of 2^30 pixels");
    return frames == 1 ||
           FAIL(
               error,
               "this image is animated, but each image in a folder must be one frame; move it out, or check it alone");
}

bool asset_read_folder(Asset *asset, const AssetRequest *request, Error *error) {
    Strings names = {0};
    asset_look_for(asset, request->path);
    asset->names_frames = asset->has_odd_frames = asset->in_playing_order = true;
    bool ok = folder_list(request->path, &asset->arena, &names, error);
    LIST_SORT(&names, in_natural_order);
    int64_t pixels = 0;
    for (size_t i = 0; ok && i < names.count; i++)
        if (is_a_frame(names.items[i]))
            ok = add_frame(asset, request, names.items[i], &pixels, error) ||
                 FAIL_WITHIN(error, "%s", names.items[i]);
    free(names.items);
    return ok &&
           (asset->frames.count ||
            FAIL(error, "this is a folder with no image directly in it, so it has no frames"));
}
