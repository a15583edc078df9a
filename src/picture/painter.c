#include "picture/painter.h"

#include "image/private.h"

const uint8_t *frame_texel(const FramePixels *pixels, int64_t x, int64_t y) {
    SpritehitPixel source;
    if (!pixels->rgba || !sh_cut_source(&pixels->cut, x, y, &source) || source.x < 0 ||
        source.y < 0 || source.x >= pixels->sheet_w || source.y >= pixels->sheet_h)
        return NULL;
    return pixels->rgba + (source.y * pixels->sheet_w + source.x) * 4;
}

/* Puts its whole box in the place of private art. False if the box cannot be placed. */
static bool veil(SpritehitSprite *part) {
    if (!mask_is_private(part->figure.mask))
        return true;
    SpritehitFigure box = spritehit_rect_figure(part->figure.w, part->figure.h);
    SpritehitPlacement placement = spritehit_default_placement(&box);
    placement.matrix = sh_world_matrix(part);
    return !spritehit_place(&box, &placement, part);
}

bool look_part(const Look *look, size_t *index, SpritehitSprite *part) {
    while (sh_part_of(&look->sprite, (*index)++, part))
        if (veil(part))
            return true;
    return false;
}

void paint_sprite(Painter *painter, const SpritehitSprite *sprite, const FramePixels *pixels,
                  Colour plain) {
    Look look = {*sprite, .plain = plain};
    if (pixels && pixels->rgba && sprite->figure.mask)
        look.pixels = *pixels;
    painter->stamp(painter, &look, (SpritehitVector){0});
}

SpritehitRect sprite_area(const SpritehitSprite *sprite) {
    return area_round(sh_world_extent(sprite));
}

SpritehitRect area_round(ShExtent box) {
    int64_t x = (int64_t)floor(box.x0);
    int64_t y = (int64_t)floor(box.y0);
    return sh_rect_between(x, y, sh_max((int64_t)ceil(box.x1), x + 1),
                           sh_max((int64_t)ceil(box.y1), y + 1));
}

bool shown_covers(const SpritehitSprite *sprite, int64_t x, int64_t y) {
    if (spritehit_covers(sprite, x, y))
        return true;
    SpritehitSprite part;
    for (size_t i = 0; any_mask_is_private() && sh_part_of(sprite, i, &part); i++)
        if (sh_rect_meet(part.box, (SpritehitRect){x, y, 1, 1}).w && veil(&part) &&
            spritehit_covers(&part, x, y))
            return true;
    return false;
}
