/* Godot's SpriteFrames. Each animation is a tag, and its frames are called ANIMATION/NUMBER. */
#include "asset/atlas/atlas.h"
#include "read/godot/textures.h"

#include <string.h>

typedef struct Reading {
    Atlas atlas;
    AssetRequest request;
    Resources *resources;
    Table sheets; /* the number of each, by its path */
} Reading;

static bool find_sheet(Reading *reading, const char *path, size_t *sheet, Error *error) {
    Asset *asset = reading->atlas.asset;
    void **known = table_slot(&reading->sheets, path, strlen(path));
    if (!*known) {
        *known = arena_copy(&asset->arena, &asset->sheets.count, sizeof(size_t));
        if (!atlas_read_sheet(asset, arena_string(&asset->arena, path), &reading->request, error))
            return false;
    }
    *sheet = *(const size_t *)*known;
    return true;
}

static PackedFrame packed_frame(const Texture *texture) {
    ShExtent shown = texture_shown_in(texture, (ShExtent){0, 0, texture->size.x, texture->size.y});
    return (PackedFrame){.sheet_x = shown.x0 + texture->to_image.x,
                         .sheet_y = shown.y0 + texture->to_image.y,
                         .w = fmax(shown.x1 - shown.x0, 0),
                         .h = fmax(shown.y1 - shown.y0, 0),
                         .trimmed = true,
                         .x = shown.x0,
                         .y = shown.y0,
                         .frame_w = texture->size.x,
                         .frame_h = texture->size.y};
}

/* A frame with no texture is empty, and keeps its place in the animation. */
static bool add_frame(Reading *reading, const char *name, const Variant *saved, Error *error) {
    Texture texture = texture_read(reading->resources, texture_of_frame(saved));
    if (texture.failure)
        return FAIL(error, "%s", texture.failure);
    if (texture.is_solid)
        return FAIL(error, "a generated texture is read only in a scene; use an image file");
    PackedFrame packed = texture.image ? packed_frame(&texture) : (PackedFrame){0};
    if (fmod(texture.to_image.x, 1) != 0 || fmod(texture.to_image.y, 1) != 0)
        return FAIL(error, "a region that starts between pixels is read only in a scene");
    AssetFrame *frame = atlas_add_frame(&reading->atlas, name, packed, error);
    if (!frame)
        return false;
    /* Even an empty frame must be on some sheet. */
    frame->sheet = 0;
    return !texture.image || find_sheet(reading, texture.image->ref.path, &frame->sheet, error);
}

static bool add_animation(Reading *reading, const Variant *animation, Error *error) {
    Asset *asset = reading->atlas.asset;
    const char *name = variant_text(dictionary_get(animation, "name"), "");
    const Variant *frames = dictionary_get(animation, "frames");
    AssetTag tag = {arena_string(&asset->arena, name), .first = (int64_t)asset->frames.count};
    for (size_t i = 0; variant_item(frames, i); i++) {
        const char *frame = arena_format(&reading->resources->arena, "%.200s/%zu", name, i);
        if (!add_frame(reading, frame, variant_item(frames, i), error))
            return FAIL_WITHIN(error, "frame '%s'", frame);
    }
    tag.last = (int64_t)asset->frames.count - 1;
    if (tag.last >= tag.first)
        LIST_ADD(&asset->tags, tag);
    return true;
}

static bool add_animations(Reading *reading, const GodotFile *file, Error *error) {
    const char *type = variant_text(property(file->sections->header, "type"), "");
    if (!strcmp(file->sections->tag, "gd_scene"))
        return FAIL(error, "a Godot scene is no sprite; check it with 'spritehit scene'");
    if (strcmp(type, "SpriteFrames") != 0)
        return FAIL(
            error, "a Godot resource of the type %.80s is no sprite; only a SpriteFrames is", type);
    const Variant *all = property(file->sections[file->section_count - 1].body, "animations");
    for (size_t i = 0; variant_item(all, i); i++)
        if (!add_animation(reading, variant_item(all, i), error))
            return false;
    return reading->atlas.asset->sheets.count || FAIL(error, "none of its frames has a texture");
}

static bool read_sprite_frames(Asset *asset, AssetInput *input, Error *error) {
    Resources *resources = resources_new(input->request->files);
    /* Assets load on any thread, so the cache tells from their files what lies outside. */
    Outside nowhere = {0};
    resources->outside = &nowhere;
    Reading reading = {{.asset = asset}, *input->request, .resources = resources};
    reading.request.solidity.as_stored = true;
    asset->names_frames = asset->has_odd_frames = asset->in_playing_order = true;
    GodotFile file = {.path = input->request->path};
    bool ok = godot_read(&file, &input->document, &resources->arena, error) &&
              add_animations(&reading, &file, error) &&
              atlas_frames_lie_on_sheets(asset, input->request, error);
    for (size_t i = 0; i < resources->opened.count; i++)
        asset_look_for(asset, arena_string(&asset->arena, resources->opened.items[i]));
    table_free(&reading.sheets, NULL);
    resources_free(resources);
    return ok;
}

static bool is_godot(const AssetInput *file) {
    return file->document.text && godot_recognises(&file->document);
}

const AssetFormat SPRITE_FRAMES_FORMAT = {is_godot, .read = read_sprite_frames};
