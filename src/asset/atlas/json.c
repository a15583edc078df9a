/* TexturePacker's hash and array, Phaser's multiatlas, and the exports of Aseprite and Animate. */
#include "asset/atlas/atlas.h"
#include "base/number.h"

#include <string.h>

bool atlas_json_pair(const json_t *owner, const char *key, const char letters[2], double *first,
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
    if (!atlas_json_pair(entry, "spriteSourceSize", "wh", &w, &h, error))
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

static void flatten(const json_t *value, Numbers *numbers) {
    if (!json_is_array(value))
        LIST_ADD(numbers, json_is_number(value) ? json_number_value(value) : NAN);
    for (size_t i = 0; i < json_array_size(value); i++)
        flatten(json_array_get(value, i), numbers);
}

static bool read_polygon(Atlas *atlas, AssetFrame *frame, const json_t *entry, Error *error) {
    if (!json_object_get(entry, "vertices") && !json_object_get(entry, "triangles"))
        return true;
    Numbers points = {0};
    Numbers triangles = {0};
    flatten(json_object_get(entry, "verticesUV"), &points);
    flatten(json_object_get(entry, "triangles"), &triangles);
    bool ok = atlas_add_stencil(atlas, frame, &points, &triangles, error);
    free(points.items);
    free(triangles.items);
    return ok;
}

static bool read_frame(Atlas *atlas, const char *name, const json_t *entry, Error *error) {
    bool has_source = json_object_get(entry, "spriteSourceSize");
    PackedFrame packed = {.trimmed = has_source};
    bool turned = false;
    if (!atlas_json_pair(entry, "frame", "xy", &packed.sheet_x, &packed.sheet_y, error) ||
        !atlas_json_pair(entry, "frame", "wh", &packed.w, &packed.h, error) ||
        !read_flag(entry, "rotated", &turned, error) ||
        !read_flag(entry, "trimmed", &packed.trimmed, error) ||
        (atlas->asset->in_playing_order && has_source &&
         !drop_inner_padding(entry, &packed, error)))
        return false;
    if (packed.trimmed &&
        (!atlas_json_pair(entry, "spriteSourceSize", "xy", &packed.x, &packed.y, error) ||
         !atlas_json_pair(entry, "sourceSize", "wh", &packed.frame_w, &packed.frame_h, error)))
        return false;
    packed.turns = turned;
    AssetFrame *frame = atlas_add_frame(atlas, name, packed, error);
    if (!frame || !read_polygon(atlas, frame, entry, error))
        return false;
    const char *pivot = json_object_get(entry, "anchor") ? "anchor" : "pivot";
    frame->has_pivot = json_is_object(json_object_get(entry, pivot));
    return !frame->has_pivot ||
           atlas_json_pair(entry, pivot, "xy", &frame->pivot.x, &frame->pivot.y, error);
}

static bool add_page(Atlas *atlas, const json_t *page, Error *error) {
    const char *image = json_string_value(json_object_get(page, "image"));
    LIST_ADD(&atlas->pages, arena_string(&atlas->asset->arena, image ? image : ""));
    const json_t *given = json_object_get(page, "scale");
    double scale = json_is_number(given) ? json_number_value(given) : 1;
    return ((!json_string_length(given) || number_parse(json_string_value(given), &scale, error)) &&
            atlas_set_scale(atlas, scale, error)) ||
           FAIL_WITHIN(error, "scale");
}

static bool read_spritemap(Atlas *atlas, const json_t *sprites, Error *error) {
    size_t index;
    const json_t *entry;
    json_array_foreach(sprites, index, entry) {
        const json_t *sprite = json_object_get(entry, "SPRITE");
        bool turned = json_is_true(json_object_get(sprite, "rotated"));
        PackedFrame packed = {.turns = turned};
        const char *name;
        if (!json_want_text(json_object_get(sprite, "name"), &atlas->asset->arena, &name, error) ||
            !atlas_json_pair(entry, "SPRITE", "xy", &packed.sheet_x, &packed.sheet_y, error) ||
            !atlas_json_pair(entry, "SPRITE", turned ? "hw" : "wh", &packed.w, &packed.h, error) ||
            !atlas_add_frame(atlas, name, packed, error))
            return FAIL_WITHIN(error, "ATLAS.SPRITES[%zu]", index);
    }
    return true;
}

static bool read_frames(Atlas *atlas, json_t *frames, Error *error) {
    if (!json_is_object(frames) && !json_is_array(frames))
        return FAIL_OTHER_KIND(error, "a sheet of it has no list of \"frames\"");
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

/* Pixi's. */
static void read_animations(Asset *asset, json_t *animations) {
    Table by_name = {0};
    for (size_t i = 0; animations && i < asset->frames.count; i++)
        *table_slot(&by_name, asset->frames.items[i].name, strlen(asset->frames.items[i].name)) =
            &asset->frames.items[i];
    const char *name;
    json_t *list;
    json_object_foreach(animations, name, list) {
        size_t count = 0;
        uint32_t *listed = ARENA_NEW(&asset->arena, uint32_t, json_array_size(list));
        for (const json_t *item; (item = json_array_get(list, count)); count++) {
            const AssetFrame *frame =
                json_is_string(item)
                    ? table_get(&by_name, json_string_value(item), json_string_length(item))
                    : NULL;
            if (!frame)
                break;
            listed[count] = (uint32_t)(frame - asset->frames.items);
        }
        /* One that runs on into another pack gets no frames, and so is refused if it is asked for.
         */
        int64_t last = count == json_array_size(list) ? (int64_t)count - 1 : -1;
        LIST_ADD(&asset->tags,
                 (AssetTag){arena_string(&asset->arena, name), 0, last, listed, false});
    }
    table_free(&by_name, NULL);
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

static bool is_level(const json_t *root) {
    return json_is_array(json_object_get(root, "sprites")) ||
           json_object_get(root, "jsonVersion") ||
           (json_object_get(root, "layers") && json_object_get(root, "tilewidth"));
}

static bool read_root(Atlas *atlas, json_t *root, Error *error) {
    size_t index;
    const json_t *page;
    json_array_foreach(json_object_get(root, "textures"), index, page) {
        if (!add_page(atlas, page, error) ||
            !read_frames(atlas, json_object_get(page, "frames"), error))
            return false;
    }
    if (atlas->pages.count)
        return true;
    const json_t *meta = json_object_get(root, "meta");
    json_t *frames = json_object_get(root, "frames");
    const json_t *sprites = json_object_get(json_object_get(root, "ATLAS"), "SPRITES");
    if (!frames && !sprites)
        return FAIL(error,
                    "this JSON is not an atlas of a kind that is read, as it has no \"frames\"%s",
                    is_level(root) ? "; check it with 'spritehit scene'" : "");
    atlas->asset->in_playing_order = is_aseprite(root);
    if (!add_page(atlas, meta, error) || !read_spritemap(atlas, sprites, error) ||
        (frames && !read_frames(atlas, frames, error)))
        return false;
    read_animations(atlas->asset, json_object_get(root, "animations"));
    return !atlas->asset->in_playing_order || atlas_read_aseprite_meta(atlas->asset, meta, error);
}

static bool parse_json(Atlas *atlas, Document *document, Error *error) {
    json_t *root = json_parse_foreign(document, error);
    const char *repeated = root && json_is_object(json_object_get(root, "frames"))
                               ? json_repeated_key(document, "\"frames\"", &atlas->asset->arena)
                               : NULL;
    bool ok =
        root && (!repeated || FAIL_REPEATED_NAME(error, repeated)) && read_root(atlas, root, error);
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
