#include "core/cut.h"

#include "core/bits.h"
#include "core/mask.h"
#include "core/rect.h"

#include <string.h>

bool sh_cut_is_whole(const ShCut *cut, const SpritehitMask *sheet) {
    ShCut whole = sh_cut_plain(0, 0, sheet->frame_w, sheet->frame_h);
    return !cut->stencil && !memcmp(cut, &whole, offsetof(ShCut, stencil));
}

SpritehitRect sh_cut_footprint(const ShCut *cut) {
    bool sideways = cut->turns % 2;
    return (SpritehitRect){cut->sheet_x, cut->sheet_y, sideways ? cut->h : cut->w,
                           sideways ? cut->w : cut->h};
}

bool sh_cut_source(const ShCut *cut, int64_t x, int64_t y, SpritehitPixel *source) {
    int64_t u = cut->flip_x ? cut->x + cut->w - 1 - x : x - cut->x;
    int64_t v = cut->flip_y ? cut->y + cut->h - 1 - y : y - cut->y;
    const int64_t from_edge[4] = {u, cut->h - 1 - v, cut->w - 1 - u, v};
    *source = (SpritehitPixel){cut->sheet_x + from_edge[cut->turns],
                               cut->sheet_y + from_edge[(cut->turns + 3) % 4]};
    return u >= 0 && v >= 0 && u < cut->w && v < cut->h;
}

/* 64 pixels of the sheet, from x,y rightwards. */
static uint64_t sheet_word(const SpritehitMask *sheet, int64_t x, int64_t y) {
    x -= sheet->x;
    y -= sheet->y;
    if (y < 0 || y >= sheet->h || x <= -64 || x >= sheet->w)
        return 0;
    const uint64_t *left = sheet->bits + ((x + 64) / 64 - 1) * sheet->pitch + y;
    return sh_bits_across(left[0], left[sheet->pitch], (int)((x + 64) % 64));
}

SpritehitMask *sh_cut_mask(const ShCut *cut, const SpritehitMask *sheet) {
    SpritehitRect kept = sh_rect_meet((SpritehitRect){cut->x, cut->y, cut->w, cut->h},
                                      (SpritehitRect){0, 0, cut->frame_w, cut->frame_h});
    ShBitmap bitmap;
    if (!sh_bitmap_init(&bitmap, (int)kept.w, (int)kept.h))
        return NULL;
    bool by_words = !cut->turns && !cut->flip_x && !cut->stencil;
    for (int64_t y = 0; y < kept.h; y++) {
        for (int64_t x = 0; x < kept.w; x += by_words ? 64 : 1) {
            SpritehitPixel source;
            sh_cut_source(cut, kept.x + x, kept.y + y, &source);
            if (by_words)
                sh_bitmap_row(&bitmap, y)[x / 64] =
                    sheet_word(sheet, source.x, source.y) & sh_bits_below(kept.w - x);
            else if (sh_mask_get(sheet, source.x, source.y) &&
                     (!cut->stencil || sh_mask_get(cut->stencil, source.x, source.y)))
                sh_bitmap_set(&bitmap, x, y);
        }
    }
    SpritehitMask *mask =
        sh_mask_from_bitmap(&bitmap, (SpritehitPixel){kept.x, kept.y}, cut->frame_w, cut->frame_h);
    sh_bitmap_free(&bitmap);
    return mask;
}
