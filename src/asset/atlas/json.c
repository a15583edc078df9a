/* TexturePacker's hash and array, Phaser's multiatlas, and Aseprite's exports. */
#include "read/json.h"
#include "asset/atlas/atlas.h"

#include <string.h>

/* Two members of owner[key], named by one letter each. */
static bool read_pair(const json_t *owner, const char *key, const char letters[2], double *first,
                      double *second, Error *error) {
    for (int i = 0; i < 2; i++) {
        const char name[2] = {letters[i], '\0'};
        if (!json_want_number(json_object_get(json_object_get(owner, key), name),
                              i ? second : first, error))
            return FAIL_WITHIN(error, "%s.%s", key, name);
    }
    return true;
}

static bool read_flag(const json_t *entry, const char *key, bool *flag, Error *error) {
    const json_t *value = json_object_get(entry, key);
    return !value || json_want_bool(value, flag, error) || FAIL_WITHIN(error, "%s", key);
}

/* Aseprite counts its inner padding in `frame`, but not in `spriteSourceSize`. */
static bool drop_inner_padding(const json_t *entry, PackedFrame *packed, Error *error) {
    double w;
    double h;
    if (!read_pair(entry, "spriteSourceSize", "wh", &w, &h, error))
        return false;
    double padding = (packed->w - w) / 2;
    if (padding > 0 && packed->h - h == 2 * padding) {
        packed->sheet_x += padding;
        packed->sheet_y += padding;
        packed->w = w;
        packed->h = h;
    }
    return true;
}

static bool read_frame(Atlas *atlas, const char *name, const json_t *entry, Error *error) {
    if (json_object_get(entry, "vertices") || json_object_get(entry, "triangles"))
        return FAIL(error,
                    "it is polygon-packed, so its rectangle may hold its neighbours' pixels; "
                    "pack it as rectangles");
    bool has_source = json_object_get(entry, "spriteSourceSize");
    PackedFrame packed = {.trimmed = has_source};
    bool turned = false;
    if (!read_pair(entry, "frame", "xy", &packed.sheet_x, &packed.sheet_y, error) ||
        !read_pair(entry, "frame", "wh", &packed.w, &packed.h, error) ||
        !read_flag(entry, "rotated", &turned, error) ||
        !read_flag(entry, "trimmed", &packed.trimmed, error) ||
        (atlas->asset->in_playing_order && has_source &&
         !drop_inner_padding(entry, &packed, error)))
        return false;
    if (packed.trimmed &&
        (!read_pair(entry, "spriteSourceSize", "xy", &packed.x, &packed.y, error) ||
         !read_pair(entry, "sourceSize", "wh", &packed.frame_w, &packed.frame_h, error)))
        return false;
    packed.turns = turned;
    AssetFrame *frame = atlas_add_frame(atlas, name, packed, error);
    if (!frame)
        return false;
    const char *pivot = json_object_get(entry, "anchor") ? "anchor" : "pivot";
    frame->has_pivot = json_is_object(json_object_get(entry, pivot));
    return !frame->has_pivot ||
           read_pair(entry, pivot, "xy", &frame->pivot.x, &frame->pivot.y, error);
}

static bool read_page(Atlas *atlas, const json_t *image, json_t *frames, Error *error) {
    if (!json_is_array(frames) && !json_is_object(frames))
        return FAIL(error, "this JSON is not an atlas, as it has no \"frames\"; "
                           "for a scene or a map, use 'spritehit scene'");
    LIST_ADD(&atlas->pages, json_is_string(image)
                                ? arena_string(&atlas->asset->arena, json_string_value(image))
                                : "");
    const char *name;
    json_t *entry;
    json_object_foreach(frames, name, entry) {
        if (!read_frame(atlas, name, entry, error))
            return FAIL_WITHIN(error, "frame '%s'", name);
    }
    size_t index;
    json_array_foreach(frames, index, entry) {
        const json_t *filename = json_object_get(entry, "filename");
        if (!json_want_type(filename, JSON_STRING, error))
            return FAIL_WITHIN(error, "frames[%zu].filename", index);
        if (!read_frame(atlas, json_string_value(filename), entry, error))
            return FAIL_WITHIN(error, "frame '%s'", json_string_value(filename));
    }
    return true;
}

static bool read_tags(Atlas *atlas, const json_t *tags, Error *error) {
    size_t index;
    const json_t *entry;
    json_array_foreach(tags, index, entry) {
        AssetTag tag;
        if (!json_want_text(json_object_get(entry, "name"), &atlas->asset->arena, &tag.name,
                            error) ||
            !json_want_whole(json_object_get(entry, "from"), 0, INT32_MAX, &tag.first, error) ||
            !json_want_whole(json_object_get(entry, "to"), 0, INT32_MAX, &tag.last, error))
            return FAIL_WITHIN(error, "the name, from or to of meta.frameTags[%zu]", index);
        LIST_ADD(&atlas->asset->tags, tag);
    }
    return true;
}

/* The keys of the one slice that has a pivot. With several, none is the sprite's. */
static const json_t *pivot_keys(const json_t *slices) {
    const json_t *found = NULL;
    size_t index;
    const json_t *slice;
    json_array_foreach(slices, index, slice) {
        const json_t *keys = json_object_get(slice, "keys");
        if (!json_object_get(json_array_get(keys, 0), "pivot"))
            continue;
        if (found)
            return NULL;
        found = keys;
    }
    return found;
}

/* A key holds from its frame until the next key's. */
static bool read_slice_pivots(Atlas *atlas, const json_t *keys, Error *error) {
    size_t passed = 0;
    for (size_t i = 0; i < atlas->asset->frames.count; i++) {
        while (passed < json_array_size(keys) &&
               json_number_value(json_object_get(json_array_get(keys, passed), "frame")) <=
                   (double)i)
            passed++;
        const json_t *key = passed ? json_array_get(keys, passed - 1) : NULL;
        if (!json_object_get(key, "pivot"))
            continue;
        SpritehitVector corner;
        SpritehitVector pivot;
        if (!read_pair(key, "bounds", "xy", &corner.x, &corner.y, error) ||
            !read_pair(key, "pivot", "xy", &pivot.x, &pivot.y, error))
            return FAIL_WITHIN(error, "meta.slices");
        atlas_set_pivot_in_pixels(&atlas->asset->frames.items[i],
                                  (SpritehitVector){corner.x + pivot.x, corner.y + pivot.y});
    }
    return true;
}

static bool is_aseprite(json_t *root) {
    const json_t *meta = json_object_get(root, "meta");
    const char *app = json_string_value(json_object_get(meta, "app"));
    json_t *frames = json_object_get(root, "frames");
    const json_t *first = json_is_array(frames) ? json_array_get(frames, 0)
                                                : json_object_iter_value(json_object_iter(frames));
    return (app && strstr(app, "aseprite")) || json_object_get(meta, "frameTags") ||
           json_object_get(first, "duration");
}

static bool read_root(Atlas *atlas, json_t *root, Error *error) {
    size_t index;
    const json_t *page;
    json_array_foreach(json_object_get(root, "textures"), index, page) {
        if (!read_page(atlas, json_object_get(page, "image"), json_object_get(page, "frames"),
                       error))
            return false;
    }
    if (atlas->pages.count)
        return true;
    const json_t *meta = json_object_get(root, "meta");
    atlas->asset->in_playing_order = is_aseprite(root);
    return read_page(atlas, json_object_get(meta, "image"), json_object_get(root, "frames"),
                     error) &&
           read_tags(atlas, json_object_get(meta, "frameTags"), error) &&
           read_slice_pivots(atlas, pivot_keys(json_object_get(meta, "slices")), error);
}

static bool parse_json(Atlas *atlas, Document *document, Error *error) {
    json_t *root = json_parse_foreign(document, error);
    bool ok = root && read_root(atlas, root, error);
    json_decref(root);
    return ok;
}

static bool is_json(const AssetInput *file) {
    return file->document.first == '{';
}

static bool read_json(Asset *asset, AssetInput *file, Error *error) {
    return atlas_read(asset, file, parse_json, error);
}

const AssetFormat JSON_ATLAS_FORMAT = {is_json, read_json};
