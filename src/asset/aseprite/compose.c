/* Blend modes change only colour, never alpha, so every layer is blended in the normal way. */
#include "asset/aseprite/file.h"
#include "image/sink.h"

#include <libdeflate.h>
#include <string.h>

enum { MOST_INFLATION = 1032, MAX_CEL_PIXELS = 1 << 28 };

#define MAX_PIXELS_OF_ALL_CELS (INT64_C(1) << 32)

typedef struct Composer {
    AseFile *file;
    struct libdeflate_decompressor *inflater;
    uint8_t *canvas; /* RGBA. An indexed pixel has its index in place of red until the end. */
    AsePalette palette;
    bool has_background;
} Composer;

/* A cel, or one tile of one. */
typedef struct Stamp {
    const uint8_t *pixels;
    SpritehitRect area;
    int opacity;
    bool flip_x, flip_y, diagonal;
} Stamp;

static int times(int a, int b) {
    return (a * b + 127) / 255;
}

static void put_pixel(const Composer *composer, uint8_t *under, const uint8_t *pixel, int opacity) {
    uint32_t size = composer->file->pixel_size;
    if (size == 1) {
        if (*pixel != composer->file->clear_index && *pixel < composer->palette.size)
            *under = *pixel;
        return;
    }
    int own = times(pixel[size - 1], opacity);
    int alpha = own + under[3] - times(own, under[3]);
    for (int i = 0; own && i < 3; i++)
        under[i] = (uint8_t)(under[i] + (pixel[size == 4 ? i : 0] - under[i]) * own / alpha);
    under[3] = (uint8_t)alpha;
}

static void put_stamp(const Composer *composer, Stamp stamp) {
    const AseFile *file = composer->file;
    SpritehitRect area = stamp.area;
    SpritehitRect shown = sh_rect_meet(area, (SpritehitRect){0, 0, file->w, file->h});
    for (int64_t y = shown.y; y < shown.y + shown.h; y++) {
        for (int64_t x = shown.x; x < shown.x + shown.w; x++) {
            int64_t across = stamp.flip_x ? area.x + area.w - 1 - x : x - area.x;
            int64_t down = stamp.flip_y ? area.y + area.h - 1 - y : y - area.y;
            int64_t u = stamp.diagonal ? down : across;
            int64_t v = stamp.diagonal ? across : down;
            if (u < area.w && v < area.h)
                put_pixel(composer, composer->canvas + (y * file->w + x) * 4,
                          stamp.pixels + (v * area.w + u) * file->pixel_size, stamp.opacity);
        }
    }
}

/* For the caller to free; or NULL. */
static uint8_t *unpack(const Composer *composer, Cursor data, bool packed, size_t size,
                       Error *error) {
    bool fits = size / (packed ? MOST_INFLATION : 1) <= data.left;
    uint8_t *bytes = fits ? malloc(size + 1) : NULL;
    if (fits && !bytes)
        return (void)FAIL_NO_MEMORY(error), NULL;
    if (fits && !packed)
        return memcpy(bytes, data.at, size);
    if (fits &&
        !libdeflate_zlib_decompress(composer->inflater, data.at, data.left, bytes, size, NULL))
        return bytes;
    free(bytes);
    return (void)FAIL_DAMAGED_ASE(error, "the pixels of a cel or tileset cannot be unpacked"), NULL;
}

static AseTileset *tileset_of(const AseFile *file, const AseLayer *layer) {
    const size_t *index = table_get(&file->tilesets_by_id, &layer->tileset, sizeof layer->tileset);
    return index && layer->type == TILEMAP_LAYER ? &file->tilesets.items[*index] : NULL;
}

static bool put_tiles(const Composer *composer, const AsePicture *map, Cursor values,
                      AseTileset *tileset, Stamp whole, Error *error) {
    size_t tile_size = (size_t)tileset->w * tileset->h * composer->file->pixel_size;
    if (!tileset->pixels && !(tileset->pixels = unpack(composer, tileset->data, true,
                                                       tile_size * tileset->count, error)))
        return false;
    for (int64_t i = 0; values.left; i++) {
        uint32_t value = cursor_take(&values, 4);
        uint32_t id = value & map->id_mask;
        if (id < tileset->count && (id || !(tileset->flags & TILE_0_IS_EMPTY)))
            put_stamp(composer,
                      (Stamp){tileset->pixels + id * tile_size,
                              {whole.area.x + i % map->w * tileset->w,
                               whole.area.y + i / map->w * tileset->h, tileset->w, tileset->h},
                              whole.opacity,
                              value & map->flip_x_mask,
                              value & map->flip_y_mask,
                              value & map->diagonal_mask});
    }
    return true;
}

static bool put_cel(const Composer *composer, const AseCel *cel, Error *error) {
    const AseLayer *layer = &composer->file->layers.items[cel->layer];
    const AsePicture *picture = &cel->picture;
    bool is_map = picture->type == TILEMAP_CEL;
    size_t size = (size_t)picture->w * picture->h * (is_map ? 4 : composer->file->pixel_size);
    uint8_t *bytes = unpack(composer, picture->data, picture->type != RAW_CEL, size, error);
    Stamp stamp = {bytes,
                   {cel->x, cel->y, picture->w, picture->h},
                   .opacity = times((int)cel->opacity, (int)layer->opacity)};
    bool ok = bytes && (!is_map || put_tiles(composer, picture, (Cursor){bytes, size, false},
                                             tileset_of(composer->file, layer), stamp, error));
    if (ok && !is_map)
        put_stamp(composer, stamp);
    free(bytes);
    return ok;
}

static bool verify_cel(const AseFile *file, const AseCel *cel, int64_t *work, Error *error) {
    const AseLayer *layer = &file->layers.items[cel->layer];
    int64_t pixels = (int64_t)cel->picture.w * cel->picture.h;
    if (cel->picture.type == TILEMAP_CEL) {
        const AseTileset *tileset = tileset_of(file, layer);
        if (!tileset || !(tileset->flags & TILESET_IS_HERE))
            return FAIL(error, "layer '%.200s': its tileset is not in this file; export a PNG",
                        layer->path);
        *work += (int64_t)file->w * file->h;
        pixels = (int64_t)fmin(
            fmax((double)pixels, (double)tileset->w * tileset->h * tileset->count), INT32_MAX);
    }
    return (pixels <= MAX_CEL_PIXELS && (*work += pixels) <= MAX_PIXELS_OF_ALL_CELS) ||
           FAIL(error, "its cels are past the limit of 2^28 pixels each, or 2^32 in all");
}

static int by_depth(const void *first, const void *second) {
    const AseCel *a = first;
    const AseCel *b = second;
    int order = ORDER(a->frame, b->frame);
    order = order ? order : ORDER((int64_t)a->layer + a->z, (int64_t)b->layer + b->z);
    return order ? order : ORDER(a->z, b->z);
}

/* Keeps the cels that are drawn, in the order of drawing. */
static bool choose_cels(Composer *composer, const AssetRequest *request, Error *error) {
    AseFile *file = composer->file;
    size_t kept = 0;
    int64_t work = 0;
    for (size_t i = 0; i < file->cels.count; i++) {
        AseCel cel = file->cels.items[i];
        const AseLayer *layer = &file->layers.items[cel.layer];
        if (!layer->drawn || cel.frame >= file->frame_count || request->slice)
            continue;
        if (layer->blend_mode && request->solidity.keyed && file->pixel_size > 1)
            return FAIL(error, "key is not for layer '%.200s', which has a blend mode",
                        layer->path);
        if (!verify_cel(file, &cel, &work, error))
            return false;
        cel.z = layer->flags & LAYER_BACKGROUND ? INT32_MIN : cel.z;
        file->cels.items[kept++] = cel;
    }
    file->cels.count = kept;
    LIST_SORT(&file->cels, by_depth);
    for (size_t i = 0; i < file->layers.count; i++)
        composer->has_background |=
            file->layers.items[i].drawn && file->layers.items[i].flags & LAYER_BACKGROUND;
    return true;
}

static void finish_frame(const Composer *composer, size_t size) {
    const AseFile *file = composer->file;
    for (uint8_t *pixel = composer->canvas; pixel < composer->canvas + size; pixel += 4) {
        bool clear = *pixel == file->clear_index && !composer->has_background;
        if (file->pixel_size == 1)
            memcpy(pixel, composer->palette.colours[*pixel], 4);
        if (file->pixel_size == 1 && clear)
            pixel[3] = 0;
        if (composer->has_background)
            pixel[3] = 255;
    }
}

static bool compose_frames(Composer *composer, Sink *sink, Error *error) {
    const AseFile *file = composer->file;
    bool indexed = file->pixel_size == 1;
    size_t size = (size_t)file->w * file->h * 4;
    size_t cel = 0;
    size_t change = 0;
    for (uint32_t frame = 0; frame < file->frame_count; frame++) {
        memset(composer->canvas, indexed ? (int)file->clear_index : 0, size);
        while (indexed && change < file->palettes.count &&
               file->palettes.items[change].frame == frame)
            if (!ase_change_palette(&composer->palette, file->palettes.items[change++], error))
                return false;
        while (cel < file->cels.count && file->cels.items[cel].frame == frame)
            if (!put_cel(composer, &file->cels.items[cel++], error))
                return false;
        if (indexed || composer->has_background)
            finish_frame(composer, size);
        if (!sink_put_frame(sink, composer->canvas, error))
            return false;
    }
    return true;
}

bool ase_compose(AseFile *file, const AssetRequest *request, Image *image, Error *error) {
    if (request->solidity.as_stored && file->frame_count)
        file->frame_count = 1;
    *image = (Image){0};
    Sink sink = {.solidity = request->solidity, .extras = request->extras, .image = image};
    Composer composer = {file, .palette = ase_first_palette(file)};
    bool ok = choose_cels(&composer, request, error) &&
              sink_begin(&sink, file->w, file->h, file->frame_count, error) &&
              (((composer.inflater = libdeflate_alloc_decompressor()) &&
                (composer.canvas = malloc((size_t)file->w * file->h * 4))) ||
               FAIL_NO_MEMORY(error)) &&
              compose_frames(&composer, &sink, error);
    libdeflate_free_decompressor(composer.inflater);
    free(composer.canvas);
    sink_free(&sink);
    if (!ok)
        image_free(image);
    return ok;
}
