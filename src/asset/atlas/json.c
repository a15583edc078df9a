/* TexturePacker's hash and array, Phaser's multiatlas, and the exports of Aseprite and Animate. */
#include "asset/atlas/atlas.h"
#include "base/number.h"

#include <string.h>

bool atlas_json_pair(const Json *owner, const char *key, const char letters[2], double *first,
                     double *second, Error *error) {
    for (int i = 0; i < 2; i++) {
        const char name[2] = {letters[i], '\0'};
        if (!json_want_number(json_get(json_get(owner, key), name), i ? second : first, error))
            return FAIL_WITHIN(error, "%s.%s", key, name);
    }
    return true;
}

static bool read_flag(const Json *entry, const char *key, bool *flag, Error *error) {
    const Json *value = json_get(entry, key);
    return !value || json_want_bool(value, flag, error) || FAIL_WITHIN(error, "%s", key);
}

/* Aseprite counts its inner padding in `frame`, but not in `spriteSourceSize`. */
static bool drop_inner_padding(const Json *entry, PackedFrame *packed, Error *error) {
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

static void flatten(const Json *value, Numbers *numbers) {
    if (!json_is(value, JSON_LIST))
        LIST_ADD(numbers, json_is(value, JSON_NUMBER) ? json_number(value) : NAN);
    for (size_t i = 0; i < json_count(value); i++)
        flatten(json_item(value, i), numbers);
}

static bool read_polygon(Atlas *atlas, AssetFrame *frame, const Json *entry, Error *error) {
    if (!json_get(entry, "vertices") && !json_get(entry, "triangles"))
        return true;
    Numbers points = {0};
    Numbers triangles = {0};
    flatten(json_get(entry, "verticesUV"), &points);
    flatten(json_get(entry, "triangles"), &triangles);
    bool ok = atlas_add_stencil(atlas, frame, &points, &triangles, error);
    free(points.items);
    free(triangles.items);
    return ok;
}

static bool read_frame(Atlas *atlas, const char *name, const Json *entry, Error *error) {
    bool has_source = json_get(entry, "spriteSourceSize");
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
    const char *pivot = json_get(entry, "anchor") ? "anchor" : "pivot";
    frame->has_pivot = json_is(json_get(entry, pivot), JSON_OBJECT);
    return !frame->has_pivot ||
           atlas_json_pair(entry, pivot, "xy", &frame->pivot.x, &frame->pivot.y, error);
}

static bool add_page(Atlas *atlas, const Json *page, Error *error) {
    const char *image = json_text(json_get(page, "image"));
    LIST_ADD(&atlas->pages, arena_string(&atlas->asset->arena, image ? image : ""));
    const Json *given = json_get(page, "scale");
    double scale = json_is(given, JSON_NUMBER) ? json_number(given) : 1;
    return ((!*json_get_text(page, "scale") || number_parse(json_text(given), &scale, error)) &&
            atlas_set_scale(atlas, scale, error)) ||
           FAIL_WITHIN(error, "scale");
}

static bool read_spritemap(Atlas *atlas, const Json *sprites, Error *error) {
    FOR_EACH_ITEM (entry, sprites) {
        const Json *sprite = json_get(entry, "SPRITE");
        bool turned = json_is(json_get(sprite, "rotated"), JSON_TRUE);
        PackedFrame packed = {.turns = turned};
        const char *name;
        if (!json_want_text(json_get(sprite, "name"), &atlas->asset->arena, &name, error) ||
            !atlas_json_pair(entry, "SPRITE", "xy", &packed.sheet_x, &packed.sheet_y, error) ||
            !atlas_json_pair(entry, "SPRITE", turned ? "hw" : "wh", &packed.w, &packed.h, error) ||
            !atlas_add_frame(atlas, name, packed, error))
            return FAIL_WITHIN(error, "ATLAS.SPRITES[%zu]", JSON_INDEX(entry));
    }
    return true;
}

static bool read_frames(Atlas *atlas, const Json *frames, Error *error) {
    if (!json_is(frames, JSON_OBJECT) && !json_is(frames, JSON_LIST))
        return FAIL_OTHER_KIND(error, "a sheet of it has no list of \"frames\"");
    FOR_EACH_MEMBER (entry, frames) {
        if (!read_frame(atlas, entry->key, entry, error))
            return FAIL_WITHIN(error, "frame '%s'", entry->key);
    }
    FOR_EACH_ITEM (entry, frames) {
        const Json *filename = json_get(entry, "filename");
        if (!json_want_type(filename, JSON_STRING, error))
            return FAIL_WITHIN(error, "frames[%zu].filename", JSON_INDEX(entry));
        if (!read_frame(atlas, json_text(filename), entry, error))
            return FAIL_WITHIN(error, "frame '%s'", json_text(filename));
    }
    return true;
}

/* Pixi's. */
static void read_animations(Asset *asset, const Json *animations) {
    Table by_name = {0};
    for (size_t i = 0; animations && i < asset->frames.count; i++)
        *table_slot(&by_name, asset->frames.items[i].name, strlen(asset->frames.items[i].name)) =
            &asset->frames.items[i];
    FOR_EACH_MEMBER (list, animations) {
        size_t count = 0;
        uint32_t *listed = ARENA_NEW(&asset->arena, uint32_t, json_count(list));
        for (const Json *item; (item = json_item(list, count)); count++) {
            const AssetFrame *frame = json_is(item, JSON_STRING)
                                          ? table_get(&by_name, json_text(item), item->count)
                                          : NULL;
            if (!frame)
                break;
            listed[count] = (uint32_t)(frame - asset->frames.items);
        }
        /* One that runs on into another pack gets no frames, and so is refused if it is
         * asked for. */
        int64_t last = count == json_count(list) ? (int64_t)count - 1 : -1;
        LIST_ADD(&asset->tags,
                 (AssetTag){arena_string(&asset->arena, list->key), 0, last, listed, false});
    }
    table_free(&by_name, NULL);
}

static bool is_aseprite(const Json *root) {
    const Json *meta = json_get(root, "meta");
    const char *app = json_text(json_get(meta, "app"));
    const Json *frames = json_get(root, "frames");
    const Json *first =
        json_is(frames, JSON_LIST) ? json_item(frames, 0) : json_next(frames, JSON_OBJECT, NULL);
    return (app && strstr(app, "aseprite")) || json_get(meta, "frameTags") ||
           json_get(first, "duration");
}

static bool is_level(const Json *root) {
    return json_is(json_get(root, "sprites"), JSON_LIST) || json_get(root, "jsonVersion") ||
           (json_get(root, "layers") && json_get(root, "tilewidth"));
}

static bool read_root(Atlas *atlas, const Json *root, Error *error) {
    FOR_EACH_ITEM (page, json_get(root, "textures")) {
        if (!add_page(atlas, page, error) || !read_frames(atlas, json_get(page, "frames"), error))
            return false;
    }
    if (atlas->pages.count)
        return true;
    const Json *meta = json_get(root, "meta");
    const Json *frames = json_get(root, "frames");
    const Json *sprites = json_get(json_get(root, "ATLAS"), "SPRITES");
    if (!frames && !sprites)
        return FAIL(error,
                    "this JSON is not an atlas of a kind that is read, as it has no \"frames\"%s",
                    is_level(root) ? "; check it with 'spritehit scene'" : "");
    atlas->asset->in_playing_order = is_aseprite(root);
    if (!add_page(atlas, meta, error) || !read_spritemap(atlas, sprites, error) ||
        (frames && !read_frames(atlas, frames, error)))
        return false;
    read_animations(atlas->asset, json_get(root, "animations"));
    return !atlas->asset->in_playing_order || atlas_read_aseprite_meta(atlas->asset, meta, error);
}

static bool parse_json(Atlas *atlas, Document *document, Error *error) {
    Arena tree = {0};
    const Json *root = json_parse(document, JSON_STRICT, &tree, error);
    const Json *repeated = json_repeated_member(json_get(root, "frames"));
    bool ok =
        root &&
        (!repeated || FAIL_REPEATED_NAME(error, arena_format(&tree, "\"%s\"", repeated->key))) &&
        read_root(atlas, root, error);
    arena_free(&tree);
    return ok;
}

static bool is_json(const AssetInput *file) {
    return file->document.first == '{';
}

static bool read_json(Asset *asset, AssetInput *file, Error *error) {
    return atlas_read(asset, file, parse_json, error);
}

const AssetFormat JSON_ATLAS_FORMAT = {is_json, .read = read_json};
