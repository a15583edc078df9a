/* A sprite of GameMaker's: its frames, or its collision mask as the engine builds it. */
#include "asset/atlas/atlas.h"
#include "asset/gamemaker/resource.h"
#include "base/path.h"

#include <string.h>

enum { UUID_LENGTH = 36 };

/* Adds a sheet for each frame. */
static bool read_images(Asset *asset, const GmSprite *sprite, const AssetRequest *request,
                        Error *error) {
    const char *folder = path_folder(&asset->arena, request->path);
    if ((double)(sprite->size[0] * sprite->size[1]) * (double)sprite->images.count >
        MAX_PIXELS_OF_ALL_FRAMES)
        return FAIL(error, "its frames are past the limit of 2^30 pixels");
    for (size_t i = 0; i < sprite->images.count; i++) {
        const char *path =
            files_find(request->files, &asset->arena, folder, sprite->images.items[i], error);
        if (!path || !atlas_read_sheet(asset, path, request, error))
            return false;
        const Sheet *image = &asset->sheets.items[i];
        if (asset->sheets.count != i + 1 || image->w != sprite->size[0] ||
            image->h != sprite->size[1])
            return FAIL(error, "%s must be one picture of %dx%d pixels, as the sprite is", path,
                        (int)sprite->size[0], (int)sprite->size[1]);
    }
    return true;
}

/* The frame shows only this area of the sprite, which starts at `on_sheet`. */
static void add_frame(Asset *asset, const GmSprite *sprite, size_t sheet, SpritehitRect area,
                      SpritehitPixel on_sheet) {
    AssetFrame frame = {
        .sheet = sheet,
        sh_cut_plain((int32_t)on_sheet.x, (int32_t)on_sheet.y, (int32_t)area.w, (int32_t)area.h),
        .moment = (int32_t)asset->frames.count};
    frame.cut.x = (int32_t)area.x;
    frame.cut.y = (int32_t)area.y;
    frame.cut.frame_w = (int32_t)sprite->size[0];
    frame.cut.frame_h = (int32_t)sprite->size[1];
    frame_set_pivot_in_pixels(&frame, (SpritehitVector){sprite->origin[0], sprite->origin[1]});
    LIST_ADD(&asset->frames, frame);
}

static bool read_each_frame(Asset *asset, const GmSprite *sprite, SpritehitRect area,
                            const AssetRequest *request, Error *error) {
    for (size_t i = 0; i < sprite->images.count; i++)
        add_frame(asset, sprite, i, area, (SpritehitPixel){area.x, area.y});
    return read_images(asset, sprite, request, error);
}

/* A precise mask needs the frames as the asset's sheets. */
static bool mask_covers(const Asset *asset, const GmSprite *sprite, int64_t x, int64_t y) {
    SpritehitRect box = sprite->box;
    double across = (double)(2 * (x - box.x) + 1 - box.w) / (double)box.w;
    double down = (double)(2 * (y - box.y) + 1 - box.h) / (double)box.h;
    if (sprite->mask == MASK_ELLIPSE)
        return across * across + down * down < 1;
    if (sprite->mask == MASK_DIAMOND)
        return fabs(across) + fabs(down) < 1;
    for (size_t i = 0; i < asset->sheets.count; i++)
        if (spritehit_mask_is_solid(asset->sheets.items[i].mask, x, y))
            return true;
    return false;
}

static bool read_mask(Asset *asset, const GmSprite *sprite, AssetRequest request, Error *error) {
    SpritehitRect area = gm_mask_area(sprite);
    SpritehitRect whole =
        sh_rect_join(area, (SpritehitRect){0, 0, sprite->size[0], sprite->size[1]});
    request.solidity = (Solidity){.threshold = sprite->tolerance};
    asset->is_a_collision_mask = asset->has_odd_frames = true;
    if (!sh_size_allowed(whole.w, whole.h))
        return FAIL(error, "its mask is past the limit of an image's size");
    if (sprite->mask == MASK_PER_FRAME)
        return read_each_frame(asset, sprite, area, &request, error);
    request.extras = (Extras){0};
    if (sprite->mask == MASK_PRECISE && !read_images(asset, sprite, &request, error))
        return false;
    ShBitmap bitmap;
    if (!sh_bitmap_init(&bitmap, (int)area.w, (int)area.h))
        return FAIL_NO_MEMORY(error);
    for (int64_t y = 0; y < area.h; y++) {
        if (!gm_mask_is_a_bitmap(sprite))
            sh_bitmap_set_run(&bitmap, 0, area.w, y);
        for (int64_t x = 0; gm_mask_is_a_bitmap(sprite) && x < area.w; x++)
            if (mask_covers(asset, sprite, area.x + x, area.y + y))
                sh_bitmap_set(&bitmap, x, y);
    }
    add_frame(asset, sprite, asset->sheets.count, area, (SpritehitPixel){0});
    return asset_add_bitmap(asset, &bitmap, error);
}

static bool read_sprite(Asset *asset, AssetInput *file, Error *error) {
    Arena tree = {0};
    GmSprite sprite;
    const Json *root = json_parse(&file->document, JSON_WITH_LAST_COMMAS, &tree, error);
    bool ok = root && gm_sprite_from_json(&sprite, root, &asset->arena, error);
    if (!ok && gm_has_type(root, "GMRoom"))
        error_set(error, "this is a room and no sprite; check it with 'spritehit scene'");
    arena_free(&tree);
    if (!ok || !(sprite.images.count || FAIL(error, "the sprite has no frames")))
        return false;
    asset->in_playing_order = asset->has_a_collision_mask = true;
    if (file->request->wants_collision_mask)
        return read_mask(asset, &sprite, *file->request, error);
    return read_each_frame(asset, &sprite, (SpritehitRect){0, 0, sprite.size[0], sprite.size[1]},
                           file->request, error);
}

static bool is_a_resource(const AssetInput *file) {
    return file->document.text && ends_in_any(file->request->path, ".yy");
}

/* The editor names each frame by a UUID. */
static bool starts_with_a_uuid(const char *name) {
    return strspn(name, "0123456789abcdefABCDEF-") == UUID_LENGTH;
}

/*
 * The frames of NAME/NAME.yy lie beside it, and their layers in layers/FRAME below it. The images
 * beside a font or a tileset are made by the editor.
 */
static const char *owner_of(const char *image, Arena *arena) {
    if (!ends_in_any(image, ".png"))
        return NULL;
    char *folder = arena_string(arena, path_folder(arena, image));
    char *layers =
        folder + sh_max(0, (int64_t)strlen(folder) - (int64_t)strlen("layers//") - UUID_LENGTH);
    if (!strncmp(layers, "layers/", strlen("layers/")) &&
        starts_with_a_uuid(layers + strlen("layers/")))
        *layers = '\0';
    const char *name = path_base_name(path_tidy(arena, folder));
    if (!*name || !strcmp(name, ".."))
        name = path_base_name(system_real_path(arena, path_join(arena, folder, ".")));
    const char *owner = arena_format(arena, "%s%s.yy", folder, name);
    /* Some versions of the editor saved these files under a name in lower case. */
    if (!path_exists(owner) && starts_with_a_uuid(path_base_name(image)))
        owner = arena_format(arena, "%s%s.yy", folder, in_lower_case(arena, name));
    if (!path_exists(owner))
        return NULL;
    return starts_with_a_uuid(path_base_name(image)) ? owner : "";
}

const AssetFormat GAMEMAKER_SPRITE_FORMAT = {is_a_resource, read_sprite, owner_of};
