/* Blend modes change only colour, never alpha, so every layer is blended in the normal way. */
#include "asset/aseprite/file.h"
#include "image/sink.h"

#include <libdeflate.h>
#include <string.h>

enum { MOST_INFLATION = 1032, MAX_CEL_PIXELS = 1 << 28, MOST_KEPT_BYTES = 1 << 27 };
enum { BLOCK_SIZE = 64 };

#define MAX_PIXELS_OF_ALL_CELS (INT64_C(1) << 32)

typedef struct Composer {
    AseFile *file;
    struct libdeflate_decompressor *inflater;
    uint8_t *canvas; /* RGBA. An indexed pixel has its index in place of red until the end. */
    AsePalette palette;
    bool has_background, needs_only_alpha;
    SpritehitRect changed; /* since the last frame: only this part of the canvas is drawn anew */
    Table sources;         /* by where their data starts */
    size_t kept_bytes;
} Composer;

/* The data of a cel, which linked cels share. */
typedef struct Source {
    size_t uses_left;
    uint8_t *bytes; /* unpacked; or NULL */
} Source;

/* The cels of one frame, in the order of drawing. */
typedef struct FrameCels {
    size_t first, end;
} FrameCels;

/* A cel, or one tile of one. */
typedef struct Stamp {
    const uint8_t *pixels;
    SpritehitRect area;
    uint8_t opacity;
    bool flip_x, flip_y, diagonal;
} Stamp;

static uint8_t times(uint8_t a, uint8_t b) {
    return (uint8_t)((uint16_t)(a * b + 127) / 255);
}

static void put_pixel(const Composer *composer, uint8_t *under, const uint8_t *pixel,
                      uint8_t opacity) {
    uint32_t size = composer->file->pixel_size;
    if (size == 1) {
        if (*pixel != composer->file->clear_index && *pixel < composer->palette.size)
            *under = *pixel;
        return;
    }
    uint8_t own = times(pixel[size - 1], opacity);
    int alpha = own + under[3] - times(own, under[3]);
    for (int i = 0; own && i < 3; i++)
        under[i] = (uint8_t)(under[i] + (pixel[size == 4 ? i : 0] - under[i]) * own / alpha);
    under[3] = (uint8_t)alpha;
}

/* Treats every byte as alpha, which spoils the colours but lets the compiler take many at once. */
static void blend_alpha(uint8_t *restrict under, const uint8_t *restrict pixels, uint8_t opacity) {
    for (int i = 0; i < BLOCK_SIZE; i++) {
        uint8_t own = times(pixels[i], opacity);
        under[i] = (uint8_t)(own + under[i] - times(own, under[i]));
    }
}

/* Most of a layer is clear or opaque, and a block of such RGBA pixels needs no blending. */
static void put_block(const Composer *composer, uint8_t *under, const uint8_t *pixels,
                      uint8_t opacity) {
    union {
        uint64_t word;
        uint8_t bytes[8];
    } any = {0}, all = {UINT64_MAX};
    for (int i = 0; i < BLOCK_SIZE; i += 8) {
        uint64_t two_pixels;
        memcpy(&two_pixels, pixels + i, 8);
        any.word |= two_pixels;
        all.word &= two_pixels;
    }
    if (!(any.bytes[3] | any.bytes[7]))
        return;
    if ((all.bytes[3] & all.bytes[7] & opacity) == 255)
        memcpy(under, pixels, BLOCK_SIZE);
    else if (composer->needs_only_alpha)
        blend_alpha(under, pixels, opacity);
    else
        for (int i = 0; i < BLOCK_SIZE; i += 4)
            put_pixel(composer, under + i, pixels + i, opacity);
}

static void put_rgba_row(const Composer *composer, uint8_t *under, const uint8_t *pixels,
                         size_t size, uint8_t opacity) {
    size_t at = 0;
    for (; at + BLOCK_SIZE <= size; at += BLOCK_SIZE)
        put_block(composer, under + at, pixels + at, opacity);
    for (; at < size; at += 4)
        put_pixel(composer, under + at, pixels + at, opacity);
}

static void put_stamp(const Composer *composer, Stamp stamp) {
    const AseFile *file = composer->file;
    SpritehitRect area = stamp.area;
    SpritehitRect shown = sh_rect_meet(area, composer->changed);
    bool is_plain_rgba = file->pixel_size == 4 && !stamp.flip_x && !stamp.flip_y && !stamp.diagonal;
    for (int64_t y = shown.y; y < shown.y + shown.h; y++) {
        if (is_plain_rgba) {
            put_rgba_row(composer, composer->canvas + (y * file->w + shown.x) * 4,
                         stamp.pixels + ((y - area.y) * area.w + shown.x - area.x) * 4,
                         (size_t)shown.w * 4, stamp.opacity);
            continue;
        }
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

static Source *source_of(Composer *composer, const AseCel *cel) {
    uintptr_t start = (uintptr_t)cel->picture.data.at;
    void **source = table_slot(&composer->sources, &start, sizeof start);
    if (!*source)
        *source = must_allocate_zeros(1, sizeof(Source));
    return *source;
}

static void free_source(void *source) {
    free(((Source *)source)->bytes);
    free(source);
}

static bool put_cel(Composer *composer, const AseCel *cel, Error *error) {
    const AseLayer *layer = &composer->file->layers.items[cel->layer];
    const AsePicture *picture = &cel->picture;
    bool is_map = picture->type == TILEMAP_CEL;
    size_t size = (size_t)picture->w * picture->h * (is_map ? 4 : composer->file->pixel_size);
    Source *source = source_of(composer, cel);
    if (!source->bytes) {
        source->bytes = unpack(composer, picture->data, picture->type != RAW_CEL, size, error);
        composer->kept_bytes += size;
    }
    const uint8_t *bytes = source->bytes;
    Stamp stamp = {bytes,
                   {cel->x, cel->y, picture->w, picture->h},
                   .opacity = times((uint8_t)cel->opacity, (uint8_t)layer->opacity)};
    bool ok = bytes && (!is_map || put_tiles(composer, picture, (Cursor){bytes, size, false},
                                             tileset_of(composer->file, layer), stamp, error));
    if (ok && !is_map)
        put_stamp(composer, stamp);
    if (!--source->uses_left || composer->kept_bytes > MOST_KEPT_BYTES) {
        free(source->bytes);
        source->bytes = NULL;
        composer->kept_bytes -= size;
    }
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

static int by_depth(const AseCel *a, const AseCel *b) {
    int order = ORDER((int64_t)a->layer + a->z, (int64_t)b->layer + b->z);
    return order ? order : ORDER(a->z, b->z);
}

static int by_frame_and_depth(const void *first, const void *second) {
    const AseCel *a = first;
    const AseCel *b = second;
    return a->frame == b->frame ? by_depth(a, b) : ORDER(a->frame, b->frame);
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
        source_of(composer, &cel)->uses_left++;
    }
    file->cels.count = kept;
    LIST_SORT(&file->cels, by_frame_and_depth);
    for (size_t i = 0; i < file->layers.count; i++)
        composer->has_background |=
            file->layers.items[i].drawn && file->layers.items[i].flags & LAYER_BACKGROUND;
    return true;
}

static bool looks_the_same(const AseCel *a, const AseCel *b) {
    return a->picture.data.at == b->picture.data.at && a->x == b->x && a->y == b->y &&
           a->opacity == b->opacity;
}

static SpritehitRect area_of(const AseFile *file, const AseCel *cel) {
    SpritehitRect area = {cel->x, cel->y, cel->picture.w, cel->picture.h};
    if (cel->picture.type == TILEMAP_CEL) {
        const AseTileset *tileset = tileset_of(file, &file->layers.items[cel->layer]);
        area.w *= tileset->w;
        area.h *= tileset->h;
    }
    return sh_rect_meet(area, (SpritehitRect){0, 0, file->w, file->h});
}

/* The box round the cels that only one of the two frames has. */
static SpritehitRect difference(const AseFile *file, FrameCels a, FrameCels b) {
    const AseCel *cels = file->cels.items;
    SpritehitRect area = {0};
    while (a.first < a.end || b.first < b.end) {
        bool both_go_on = a.first < a.end && b.first < b.end;
        if (both_go_on && looks_the_same(&cels[a.first], &cels[b.first])) {
            a.first++;
            b.first++;
            continue;
        }
        FrameCels *lower = &b;
        if (b.first == b.end || (both_go_on && by_depth(&cels[a.first], &cels[b.first]) < 0))
            lower = &a;
        area = sh_rect_join(area, area_of(file, &cels[lower->first++]));
    }
    return area;
}

static void finish_row(const Composer *composer, uint8_t *row, size_t size) {
    const AseFile *file = composer->file;
    for (uint8_t *pixel = row; pixel < row + size; pixel += 4) {
        bool clear = *pixel == file->clear_index && !composer->has_background;
        if (file->pixel_size == 1)
            memcpy(pixel, composer->palette.colours[*pixel], 4);
        if (file->pixel_size == 1 && clear)
            pixel[3] = 0;
        if (composer->has_background)
            pixel[3] = 255;
    }
}

static bool draw_changes(Composer *composer, FrameCels cels, Error *error) {
    const AseFile *file = composer->file;
    bool indexed = file->pixel_size == 1;
    SpritehitRect area = composer->changed;
    uint8_t *corner = composer->canvas + (area.y * file->w + area.x) * 4;
    size_t row_size = (size_t)area.w * 4;
    for (int64_t y = 0; y < area.h; y++)
        memset(corner + y * file->w * 4, indexed ? (int)file->clear_index : 0, row_size);
    for (size_t i = cels.first; i < cels.end; i++)
        if (!put_cel(composer, &file->cels.items[i], error))
            return false;
    for (int64_t y = 0; (indexed || composer->has_background) && y < area.h; y++)
        finish_row(composer, corner + y * file->w * 4, row_size);
    return true;
}

static bool compose_frames(Composer *composer, Sink *sink, Error *error) {
    const AseFile *file = composer->file;
    const SpritehitRect whole = {0, 0, file->w, file->h};
    composer->needs_only_alpha = sink_needs_only_alpha(sink);
    FrameCels last = {0};
    size_t change = 0;
    for (uint32_t frame = 0; frame < file->frame_count; frame++) {
        FrameCels cels = {last.end, last.end};
        while (cels.end < file->cels.count && file->cels.items[cels.end].frame == frame)
            cels.end++;
        composer->changed = frame ? difference(file, last, cels) : whole;
        while (file->pixel_size == 1 && change < file->palettes.count &&
               file->palettes.items[change].frame == frame) {
            if (!ase_change_palette(&composer->palette, file->palettes.items[change++], error))
                return false;
            composer->changed = whole;
        }
        if (!draw_changes(composer, cels, error) || !sink_put_frame(sink, composer->canvas, error))
            return false;
        last = cels;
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
    table_free(&composer.sources, free_source);
    sink_free(&sink);
    if (!ok)
        image_free(image);
    return ok;
}
