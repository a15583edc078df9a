#include "report/html/pictures.h"

#include "core/runs.h"

/* As the pictures of a page grow past these sizes, further ones lose some shades, and then all. */
enum { EXACT_COLOURS_UNTIL = 1 << 18, FINE_SHADES_UNTIL = 1 << 19, COLOURS_UNTIL = 12 << 20 };

/* Colours whose channels differ by no more than this may pass as one. */
enum { FINE_STEP = 7, COARSE_STEP = 14 };

/* Browsers refuse a larger canvas. */
enum { MOST_PIXELS = 1 << 24, LONGEST_SIDE = 1 << 14 };

static void add_pixel(Pictures *pictures, uint32_t rgba) {
    Bytes *pack = &pictures->shelf.pack;
    uint8_t *place = &pictures->place_by_hash[rgba * 0x9e3779b1U >> 20];
    if (pictures->palette[*place] == rgba) {
        pack->items[pack->count++] = (char)*place;
        return;
    }
    *place = pictures->next_place;
    pictures->palette[*place] = rgba;
    pictures->next_place = (uint8_t)((*place + 1) % NEW_COLOUR);
    pack->items[pack->count++] = (char)NEW_COLOUR;
    for (int shift = 24; shift >= 0; shift -= 8)
        pack->items[pack->count++] = (char)(rgba >> shift);
}

static bool look_alike(uint32_t one, uint32_t other, int unseen) {
    for (int shift = 0; shift < 32; shift += 8)
        if (abs((int)(one >> shift & 0xff) - (int)(other >> shift & 0xff)) > unseen)
            return false;
    return true;
}

/* A colour that need not be exact repeats the one before it if it can, and else loses its lowest
 * bits. */
static uint32_t colour_at(const Pictures *pictures, const Look *look, SpritehitPixel at,
                          uint32_t before) {
    size_t written = pictures->shelf.written;
    const uint8_t *texel = written < COLOURS_UNTIL ? frame_texel(&look->pixels, at.x, at.y) : NULL;
    if (!texel)
        return look->plain << 8 | 0xff;
    uint32_t rgba = colour_of(texel) << 8 | (uint32_t)sh_max(texel[3], LEAST_ALPHA);
    if (written < EXACT_COLOURS_UNTIL)
        return rgba;
    if (written < FINE_SHADES_UNTIL)
        return look_alike(rgba, before, FINE_STEP) ? before : (rgba & 0xf8f8f8e0) | 0x0404041f;
    return look_alike(rgba, before, COARSE_STEP) ? before : (rgba & 0xf0f8f0c0) | 0x0804083f;
}

static void add_picture(Pictures *pictures, const ShRuns *runs, const Look *look) {
    Bytes *pack = &pictures->shelf.pack;
    SpritehitRect area = runs->area;
    int64_t step = 1;
    while (sh_rect_area(area) / step / step > MOST_PIXELS ||
           sh_max(area.w, area.h) > LONGEST_SIDE * step)
        step++;
    int64_t w = (area.w + step - 1) / step;
    int64_t h = (area.h + step - 1) / step;
    if (!pack->count)
        *pictures = (Pictures){.shelf = pictures->shelf};
    bytes_append(pack, (uint8_t[]){(uint8_t)(w >> 8), (uint8_t)w, (uint8_t)(h >> 8), (uint8_t)h},
                 4);
    for (int64_t y = area.y; y < area.y + area.h; y += step) {
        LIST_RESERVE(pack, (size_t)w * 5);
        ShRow row = sh_runs_row(runs, y);
        uint32_t rgba = 0;
        for (int64_t x = 0; x < area.w; x += step) {
            while (row.run < row.end && row.run[1] <= x)
                row.run += 2;
            bool is_solid = row.run < row.end && row.run[0] <= x;
            rgba = is_solid ? colour_at(pictures, look, (SpritehitPixel){area.x + x, y}, rgba) : 0;
            add_pixel(pictures, rgba);
        }
    }
}

uint32_t pictures_add(Pictures *pictures, const SpritehitMask *mask, const Look *look) {
    ShRuns runs;
    if (!sh_runs_of_mask(&runs, mask))
        out_of_memory();
    const FramePixels *pixels = &look->pixels;
    const uint64_t key[] = {
        quick_digest(runs.edges, runs.count * sizeof *runs.edges),
        quick_digest(runs.row_starts, (size_t)runs.area.h * sizeof *runs.row_starts),
        pixels->rgba ? pixels->digest + (uint64_t)pixels->sheet_w : look->plain,
        pixels->rgba ? quick_digest(&pixels->cut, offsetof(ShCut, stencil)) : 0,
        pixels->rgba ? quick_digest(&runs.area, sizeof runs.area) : 0};
    uint32_t number = shelf_find(&pictures->shelf, key, sizeof key);
    if (!number) {
        add_picture(pictures, &runs, look);
        number = shelf_end_item(&pictures->shelf, key, sizeof key);
    }
    sh_runs_free(&runs);
    return number;
}
