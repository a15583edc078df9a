#include "asset/aseprite/file.h"

#include <string.h>

enum { HEADER_SIZE = 128, FRAME_MARK = 0xf1fa, FRAME_HEAD = 16, CHUNK_HEAD = 6, DEEPEST = 64 };
enum { LAYER = 0x2004, CEL = 0x2005, TAGS = 0x2018, SLICE = 0x2022, TILESET = 0x2023 };

static const char *take_text(Cursor *in, Arena *arena) {
    Cursor text = cursor_part(in, cursor_take(in, 2));
    return arena_text(arena, (const char *)text.at, text.left);
}

static void *keep_index(Asset *asset, size_t index) {
    return arena_copy(&asset->arena, &index, sizeof index);
}

static bool read_layer(AseFile *file, Cursor *in, Asset *asset, Error *error) {
    AseLayer layer = {.parent = (uint32_t)file->layers.count};
    layer.flags = cursor_take(in, 2);
    layer.type = cursor_take(in, 2);
    layer.level = cursor_take(in, 2);
    cursor_part(in, 4);
    layer.blend_mode = cursor_take(in, 2);
    layer.opacity = cursor_take(in, 4) & 255;
    if (!file->has_layer_opacity || layer.flags & LAYER_BACKGROUND)
        layer.opacity = 255;
    layer.name = layer.path = take_text(in, &asset->arena);
    layer.tileset = layer.type == TILEMAP_LAYER ? cursor_take(in, 4) : 0;
    while (layer.parent && file->layers.items[layer.parent - 1].level >= layer.level)
        layer.parent = file->layers.items[layer.parent - 1].parent;
    if (layer.parent)
        layer.path = arena_format(&asset->arena, "%.999s/%s",
                                  file->layers.items[layer.parent - 1].path, layer.name);
    LIST_ADD(&file->layers, layer);
    LIST_ADD(&asset->layers, layer.path);
    return layer.level <= DEEPEST || FAIL_TOO_DEEP(error);
}

static bool read_picture(AsePicture *picture, Cursor *in, Error *error) {
    picture->w = cursor_take(in, 2);
    picture->h = cursor_take(in, 2);
    if (picture->type == TILEMAP_CEL) {
        if (cursor_take(in, 2) != 32)
            return FAIL(error, "a tilemap whose tiles are not of 32 bits is not read");
        picture->id_mask = cursor_take(in, 4);
        picture->flip_x_mask = cursor_take(in, 4);
        picture->flip_y_mask = cursor_take(in, 4);
        picture->diagonal_mask = cursor_take(in, 4);
        cursor_part(in, 10);
    }
    picture->data = *in;
    return picture->type <= TILEMAP_CEL ||
           FAIL(error, "a cel of type %u is not read", picture->type);
}

static bool read_cel(AseFile *file, uint32_t frame, Cursor *in, Asset *asset, Error *error) {
    AseCel cel = {.frame = frame, .layer = cursor_take(in, 2)};
    cel.x = (int16_t)cursor_take(in, 2);
    cel.y = (int16_t)cursor_take(in, 2);
    cel.opacity = cursor_take(in, 1);
    cel.picture.type = cursor_take(in, 2);
    cel.z = (int16_t)cursor_take(in, 2);
    cursor_part(in, 5);
    if (cel.layer >= file->layers.count)
        return FAIL_DAMAGED_ASE(error, "a cel is on a layer that is not there");
    if (file->layers.items[cel.layer].type > TILEMAP_LAYER)
        return true;
    uint32_t place[2] = {frame, cel.layer};
    if (cel.picture.type == LINKED_CEL) {
        const uint32_t linked[2] = {cursor_take(in, 2), cel.layer};
        const size_t *source = table_get(&file->cels_by_place, linked, sizeof linked);
        cel.picture = source ? file->cels.items[*source].picture : (AsePicture){0};
    } else if (!read_picture(&cel.picture, in, error)) {
        return false;
    }
    if (cel.picture.w && cel.picture.h) {
        *table_slot(&file->cels_by_place, place, sizeof place) =
            keep_index(asset, file->cels.count);
        LIST_ADD(&file->cels, cel);
    }
    return true;
}

static void read_tileset(AseFile *file, Cursor *in, Asset *asset) {
    enum { IS_LINKED = 1 };
    AseTileset tileset = {.id = cursor_take(in, 4)};
    tileset.flags = cursor_take(in, 4);
    tileset.count = cursor_take(in, 4);
    tileset.w = cursor_take(in, 2);
    tileset.h = cursor_take(in, 2);
    cursor_part(in, 16);
    cursor_part(in, cursor_take(in, 2) + (tileset.flags & IS_LINKED ? 8 : 0));
    if (tileset.flags & TILESET_IS_HERE)
        tileset.data = cursor_part(in, cursor_take(in, 4));
    *table_slot(&file->tilesets_by_id, &tileset.id, sizeof tileset.id) =
        keep_index(asset, file->tilesets.count);
    LIST_ADD(&file->tilesets, tileset);
}

static void read_tags(Cursor *in, Asset *asset) {
    enum { REVERSE = 1, PING_PONG_FROM_THE_END = 3 };
    uint32_t count = cursor_take(in, 2);
    for (cursor_part(in, 8); count-- && !in->overran;) {
        AssetTag tag = {.first = cursor_take(in, 2)};
        tag.last = cursor_take(in, 2);
        uint32_t direction = cursor_take(in, 1);
        tag.reversed = direction == REVERSE || direction == PING_PONG_FROM_THE_END;
        cursor_part(in, 12);
        tag.name = take_text(in, &asset->arena);
        LIST_ADD(&asset->tags, tag);
    }
}

static void read_slice(Cursor *in, Asset *asset) {
    enum { HAS_CENTRE = 1, HAS_PIVOT = 2, LEAST_KEY_SIZE = 20 };
    AssetSlice slice = {.key_count = cursor_take(in, 4)};
    uint32_t flags = cursor_take(in, 4);
    cursor_part(in, 4);
    slice.name = take_text(in, &asset->arena);
    slice.has_pivot = flags & HAS_PIVOT;
    if ((in->overran |= slice.key_count > in->left / LEAST_KEY_SIZE))
        return;
    slice.keys = ARENA_NEW(&asset->arena, SliceKey, slice.key_count);
    for (SliceKey *key = slice.keys; key < slice.keys + slice.key_count; key++) {
        key->moment = cursor_take(in, 4);
        int64_t *parts[] = {&key->bounds.x, &key->bounds.y, &key->bounds.w, &key->bounds.h};
        for (int i = 0; i < 4; i++)
            *parts[i] = (int32_t)cursor_take(in, 4);
        cursor_part(in, flags & HAS_CENTRE ? 16 : 0);
        key->pivot.x = (int32_t)cursor_take(in, slice.has_pivot ? 4 : 0);
        key->pivot.y = (int32_t)cursor_take(in, slice.has_pivot ? 4 : 0);
    }
    LIST_ADD(&asset->slices, slice);
}

static bool read_chunk(AseFile *file, uint32_t frame, Cursor *in, Asset *asset, Error *error) {
    uint32_t size = cursor_take(in, 4);
    uint32_t type = cursor_take(in, 2);
    Cursor chunk = cursor_part(in, size < CHUNK_HEAD ? SIZE_MAX : size - CHUNK_HEAD);
    if (in->overran)
        return FAIL_DAMAGED_ASE(error, "a chunk does not fit frame %u", frame);
    if ((type == LAYER && !read_layer(file, &chunk, asset, error)) ||
        (type == CEL && !read_cel(file, frame, &chunk, asset, error)))
        return false;
    if (type == TILESET)
        read_tileset(file, &chunk, asset);
    else if (type == TAGS)
        read_tags(&chunk, asset);
    else if (type == SLICE)
        read_slice(&chunk, asset);
    else if (type == PALETTE || type == OLD_PALETTE || type == OLD_DIM_PALETTE)
        LIST_ADD(&file->palettes, (AsePaletteChange){frame, type, chunk});
    return !chunk.overran || FAIL_DAMAGED_ASE(error, "a chunk of type %#x is too short", type);
}

static bool read_frame(AseFile *file, uint32_t frame, Cursor *in, Asset *asset, Error *error) {
    uint32_t size = cursor_take(in, 4);
    Cursor body = cursor_part(in, size < FRAME_HEAD ? SIZE_MAX : size - 4);
    if (cursor_take(&body, 2) != FRAME_MARK)
        return FAIL_DAMAGED_ASE(error, "frame %u is not where it should be", frame);
    uint32_t few = cursor_take(&body, 2);
    cursor_part(&body, 4);
    uint32_t many = cursor_take(&body, 4);
    for (uint32_t count = few == 0xffff && many ? many : few; count; count--)
        if (!read_chunk(file, frame, &body, asset, error))
            return false;
    return true;
}

bool ase_read(AseFile *file, const Input *input, Asset *asset, Error *error) {
    Cursor in = {input->data, input->size, false};
    Cursor header = cursor_part(&in, HEADER_SIZE);
    *file = (AseFile){0};
    if (cursor_take(&header, 4) > input->size || in.overran)
        return FAIL_CUT_SHORT(error);
    cursor_part(&header, 2);
    file->frame_count = cursor_take(&header, 2);
    file->w = cursor_take(&header, 2);
    file->h = cursor_take(&header, 2);
    uint32_t depth = cursor_take(&header, 2);
    file->pixel_size = depth / 8;
    file->has_layer_opacity = cursor_take(&header, 4) & 1;
    cursor_part(&header, 10);
    file->clear_index = cursor_take(&header, 4) & 255;
    file->palette_size = cursor_take(&header, 2);
    if (depth != 8 && depth != 16 && depth != 32)
        return FAIL_DAMAGED_ASE(error, "it has %u bits a pixel", depth);
    for (uint32_t frame = 0; frame < file->frame_count; frame++)
        if (!read_frame(file, frame, &in, asset, error))
            return false;
    return true;
}

void ase_free(AseFile *file) {
    for (size_t i = 0; i < file->tilesets.count; i++)
        free(file->tilesets.items[i].pixels);
    free(file->layers.items);
    free(file->cels.items);
    free(file->tilesets.items);
    free(file->palettes.items);
    table_free(&file->cels_by_place, NULL);
    table_free(&file->tilesets_by_id, NULL);
}
