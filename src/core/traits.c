/* What kind of solid a placed sprite is, which decides the ways in which it can be checked. */
#include "core/exact/pair.h"
#include "core/group.h"
#include "core/pixels.h"

static bool is_shape(const ShSprite *sprite) {
    SpritehitKind kind = sprite->figure.kind;
    if (kind != SPRITEHIT_RECT && kind != SPRITEHIT_CIRCLE)
        return false;
    const double rounding = 1e-12;
    SpritehitVector across = {sprite->to_world.a, sprite->to_world.b};
    SpritehitVector down = {sprite->to_world.c, sprite->to_world.d};
    bool square_cornered =
        fabs(sh_dot(across, down)) <= rounding * sh_length(across) * sh_length(down);
    bool even = fabs(sh_length(across) - sh_length(down)) <= rounding * sh_length(across);
    return sprite->empty || (square_cornered && (kind == SPRITEHIT_RECT || even));
}

static bool is_on_grid(const ShSprite *sprite) {
    const SpritehitFigure *figure = &sprite->figure;
    SpritehitMatrix m = sh_sprite_matrix(sprite, sprite->whole);
    bool has_texels = figure->mask || figure->reserved_flags & SH_FIGURE_STAIRCASE;
    SpritehitVector step =
        has_texels ? (SpritehitVector){1, 1} : (SpritehitVector){figure->w, figure->h};
    return (has_texels || figure->kind == SPRITEHIT_RECT) && sh_is_upright(&m) &&
           sh_is_whole((SpritehitVector){m.e, m.f}) && sh_is_whole(sh_transform_linear(&m, step));
}

static bool survives_drawing(const ShSprite *sprite) {
    const SpritehitMatrix *m = &sprite->to_world;
    ShExtent box = sh_sprite_extent(sprite);
    const double nearly_one = 1 - 1e-9;
    return sh_is_upright(m) && sh_least(fabs(m->a + m->b), fabs(m->c + m->d)) >= nearly_one &&
           sh_least(box.x1 - box.x0, box.y1 - box.y0) >= nearly_one;
}

unsigned sh_traits(const ShSprite *sprite) {
    SpritehitKind kind = sprite->figure.kind;
    const SpritehitMatrix *m = &sprite->to_world;
    if (sprite->only_moved) {
        SpritehitVector corner = {sprite->fraction.x + m->e, sprite->fraction.y + m->f};
        bool whole = (corner.x == 0 && corner.y == 0) || sh_is_whole(corner);
        return SH_NO_LINE | SH_SNAPS | SH_SURVIVES | SH_NO_OUTLINE | whole * SH_ON_GRID;
    }
    if (kind == SPRITEHIT_GROUP)
        return sh_group(sprite)->traits & ~(sh_is_whole(sprite->fraction) ? 0U : SH_ON_GRID);
    if (kind == SPRITEHIT_POLYLINE)
        return SH_NO_OUTLINE;
    bool on_grid = is_on_grid(sprite);
    return SH_NO_LINE | is_shape(sprite) * SH_SHAPE | on_grid * SH_ON_GRID |
           survives_drawing(sprite) * SH_SURVIVES |
           (kind == SPRITEHIT_RECT && sh_is_upright(m)) * SH_SNAPS |
           (kind == SPRITEHIT_RECT || kind == SPRITEHIT_MASK) * SH_NO_OUTLINE;
}

bool sh_is_shape(const SpritehitSprite *sprite) {
    unsigned traits = sh_traits(sh_sprite(sprite));
    return traits & SH_SHAPE || !(traits & SH_NO_LINE);
}

bool sh_has_a_line(const SpritehitSprite *sprite) {
    return !(sh_traits(sh_sprite(sprite)) & SH_NO_LINE);
}

bool sh_is_blocky(const SpritehitSprite *sprite) {
    unsigned traits = sh_traits(sh_sprite(sprite));
    return traits & SH_SURVIVES && traits & (SH_NO_OUTLINE | SH_ON_GRID);
}

static bool overlap_after_every_nudge(const ShSprite *a, const ShSprite *b) {
    ShPair pair;
    if (!sh_pair_init(&pair, a, b, SPRITEHIT_BY_EXACT))
        return false;
    for (int down = -1; down <= 1; down++)
        for (int across = -1; across <= 1; across++)
            if (sh_pair_meeting(&pair, (ShMove){.by = {across, down}}, NULL) != SH_OVERLAPPING)
                return false;
    return true;
}

bool sh_pixels_suffice(const SpritehitSprite *first, const SpritehitSprite *second) {
    const ShSprite *a = sh_sprite(first);
    const ShSprite *b = sh_sprite(second);
    if (!(sh_traits(a) & sh_traits(b) & SH_SURVIVES))
        return false;
    int64_t region = sh_rect_area(sh_rect_meet(a->box, b->box));
    if (!region || region > SPRITEHIT_MAX_SCANNED || (sh_is_blocky(first) && sh_is_blocky(second)))
        return true;
    return sh_pixels_overlap(a, b) || !overlap_after_every_nudge(a, b);
}
