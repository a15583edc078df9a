#include "core/sprite.h"

#include "core/mask.h"

/* Marks a placement that spritehit_default_placement made. */
enum { PLACEMENT_COOKIE = 0x53485031 };

/* Up to here a double still holds every whole pixel. */
#define FARTHEST 0x1p52

static bool is_finite(SpritehitVector vector) {
    return isfinite(vector.x) && isfinite(vector.y);
}

static SpritehitVector default_origin(const SpritehitFigure *figure) {
    if (sh_has_points(figure))
        return (SpritehitVector){figure->w > 0 ? -figure->corner.x / figure->w : 0,
                                 figure->h > 0 ? -figure->corner.y / figure->h : 0};
    if (sh_is_curved(figure))
        return (SpritehitVector){0.5, 0.5};
    return (SpritehitVector){0};
}

SpritehitPlacement spritehit_default_placement(const SpritehitFigure *figure) {
    return (SpritehitPlacement){.size = {figure->w, figure->h},
                                .origin = default_origin(figure),
                                .scale = {1, 1},
                                .matrix = SH_IDENTITY,
                                .cookie = PLACEMENT_COOKIE};
}

static SpritehitMatrix frame_to_world(const SpritehitFigure *figure, const SpritehitPlacement *p) {
    double w = p->scale.x * p->size.x;
    double h = p->scale.y * p->size.y;
    SpritehitMatrix upright = {
        .a = figure->w > 0 ? (p->flip_x ? -w : w) / figure->w : 0,
        .d = figure->h > 0 ? (p->flip_y ? -h : h) / figure->h : 0,
        .e = w * (p->flip_x - p->origin.x),
        .f = h * (p->flip_y - p->origin.y),
    };
    SpritehitVector direction = sh_direction(p->rotate);
    SpritehitMatrix turn = {direction.x, direction.y, -direction.y, direction.x, 0, 0};
    SpritehitMatrix turned = sh_compose_linear(&turn, &upright);
    return sh_compose_linear(&p->matrix, &turned);
}

SpritehitVector sh_sprite_point(const ShSprite *sprite, SpritehitVector in_frame) {
    SpritehitVector offset = sh_transform(&sprite->to_world, in_frame);
    return (SpritehitVector){sprite->fraction.x + offset.x, sprite->fraction.y + offset.y};
}

static ShExtent extent_of_part(const ShSprite *sprite, double x, double y, double w, double h) {
    SpritehitMatrix matrix = sh_sprite_matrix(sprite, sprite->whole);
    return sh_transform_extent(&matrix, (ShExtent){x, y, x + w, y + h});
}

ShExtent sh_sprite_extent(const ShSprite *sprite) {
    return extent_of_part(sprite, 0, 0, sprite->figure.w, sprite->figure.h);
}

ShExtent sh_sprite_world_extent(const ShSprite *sprite) {
    SpritehitVector whole = {(double)sprite->whole.x, (double)sprite->whole.y};
    return sh_extent_add(sh_sprite_extent(sprite), sh_extent_at(whole));
}

ShExtent sh_world_extent(const SpritehitSprite *sprite) {
    return sh_sprite_world_extent(sh_sprite(sprite));
}

bool sh_extent_within_reach(ShExtent box) {
    return box.x0 >= -SPRITEHIT_MAX_REACH && box.y0 >= -SPRITEHIT_MAX_REACH &&
           box.x1 <= SPRITEHIT_MAX_REACH && box.y1 <= SPRITEHIT_MAX_REACH;
}

static SpritehitRect pixels_in(const ShSprite *sprite, ShExtent extent) {
    SpritehitVector from = sh_snap((SpritehitVector){extent.x0, extent.y0});
    SpritehitVector to = sh_snap((SpritehitVector){extent.x1, extent.y1});
    return sh_rect_between(sprite->whole.x + (int64_t)from.x, sprite->whole.y + (int64_t)from.y,
                           sprite->whole.x + (int64_t)to.x, sprite->whole.y + (int64_t)to.y);
}

void sh_find_pixels(ShSprite *sprite) {
    const SpritehitMask *mask = sprite->figure.mask;
    SpritehitRect box = sprite->box = pixels_in(sprite, sh_sprite_extent(sprite));
    if (sprite->empty || sprite->figure.kind == SPRITEHIT_POLYLINE)
        sprite->solid = (SpritehitRect){0};
    else if (!mask)
        sprite->solid = box;
    else if (sprite->only_moved)
        sprite->solid = (SpritehitRect){box.x + mask->x, box.y + mask->y, mask->w, mask->h};
    else
        sprite->solid = sh_rect_meet(
            box, pixels_in(sprite, extent_of_part(sprite, mask->x, mask->y, mask->w, mask->h)));
}

static bool shift_position(ShSprite *sprite, SpritehitVector by) {
    if (!(fabs((double)sprite->whole.x + by.x) < FARTHEST &&
          fabs((double)sprite->whole.y + by.y) < FARTHEST))
        return false;
    SpritehitVector whole = {floor(by.x), floor(by.y)};
    SpritehitVector rest = {sprite->fraction.x + (by.x - whole.x),
                            sprite->fraction.y + (by.y - whole.y)};
    SpritehitPixel carry = {rest.x >= 1, rest.y >= 1};
    sprite->whole.x += (int64_t)whole.x + carry.x;
    sprite->whole.y += (int64_t)whole.y + carry.y;
    sprite->fraction = (SpritehitVector){rest.x - (double)carry.x, rest.y - (double)carry.y};
    return true;
}

static bool is_valid(const SpritehitFigure *figure, const SpritehitPlacement *p) {
    const SpritehitMatrix *m = &p->matrix;
    const SpritehitVector numbers[] = {
        {figure->w, figure->h}, p->size,      p->origin,    p->scale,     p->position,
        {p->rotate, 0},         {m->a, m->b}, {m->c, m->d}, {m->e, m->f},
    };
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        if (!is_finite(numbers[i]))
            return false;
    return figure->w >= 0 && figure->h >= 0 && p->size.x >= 0 && p->size.y >= 0;
}

/* In one that was written by hand, these zeros are members that were left out. */
static bool is_filled_in(const SpritehitPlacement *p) {
    const SpritehitMatrix *m = &p->matrix;
    return p->cookie == PLACEMENT_COOKIE ||
           (p->size.x * p->size.y * p->scale.x * p->scale.y != 0 && m->a * m->d != m->b * m->c);
}

static bool is_plain(const SpritehitFigure *figure, const SpritehitPlacement *p) {
    const SpritehitMatrix *m = &p->matrix;
    return figure->mask && !p->flip_x && !p->flip_y && p->size.x == figure->w &&
           p->size.y == figure->h && p->origin.x == 0 && p->origin.y == 0 && p->scale.x == 1 &&
           p->scale.y == 1 && p->rotate == 0 && m->a == 1 && m->b == 0 && m->c == 0 && m->d == 1 &&
           m->e == 0 && m->f == 0 &&
           fabs(p->position.x) < SPRITEHIT_MAX_REACH - SPRITEHIT_MAX_SIDE &&
           fabs(p->position.y) < SPRITEHIT_MAX_REACH - SPRITEHIT_MAX_SIDE;
}

/* What the general way comes to for the usual sprite, at a fraction of its cost. */
static SpritehitStatus place_plainly(SpritehitVector position, ShSprite *sprite) {
    const SpritehitMask *mask = sprite->figure.mask;
    /* Each is set from the constant, since copying the one just written would stall. */
    sprite->to_world = SH_IDENTITY;
    sprite->to_frame = SH_IDENTITY;
    SpritehitPixel whole = {(int64_t)position.x, (int64_t)position.y};
    if ((double)whole.x == position.x && (double)whole.y == position.y)
        sprite->whole = whole;
    else
        shift_position(sprite, position);
    int64_t x = sprite->whole.x + (sprite->fraction.x > SH_SAMPLE_X);
    int64_t y = sprite->whole.y + (sprite->fraction.y > SH_SAMPLE_Y);
    sprite->box = (SpritehitRect){x, y, mask->frame_w, mask->frame_h};
    sprite->empty = !mask->count;
    sprite->solid = sprite->empty ? (SpritehitRect){0}
                                  : (SpritehitRect){x + mask->x, y + mask->y, mask->w, mask->h};
    sprite->only_moved = true;
    return SPRITEHIT_OK;
}

SpritehitStatus spritehit_place(const SpritehitFigure *figure, const SpritehitPlacement *placement,
                                SpritehitSprite *placed) {
    ShSprite *sprite = (ShSprite *)placed;
    sprite->figure = *figure;
    sprite->whole = (SpritehitPixel){0};
    sprite->fraction = (SpritehitVector){0};
    if (is_plain(figure, placement))
        return place_plainly(placement->position, sprite);
    if (!is_filled_in(placement))
        return SPRITEHIT_NOT_INITIALISED;
    if (!is_valid(figure, placement) || figure->kind == SPRITEHIT_GROUP)
        return SPRITEHIT_INVALID;
    SpritehitMatrix m = frame_to_world(figure, placement);
    sprite->to_world = m;
    sprite->to_frame = (SpritehitMatrix){0};
    if (!shift_position(sprite, sh_transform(&placement->matrix, placement->position)) ||
        !sh_extent_within_reach(sh_sprite_world_extent(sprite)))
        return SPRITEHIT_BOX_TOO_FAR;
    sprite->empty = !sh_invert(&m, &sprite->to_frame) || (figure->mask && !figure->mask->count) ||
                    figure->reserved_flags & SH_FIGURE_FLAT;
    sprite->only_moved = figure->mask && m.a == 1 && m.b == 0 && m.c == 0 && m.d == 1;
    sh_find_pixels(sprite);
    return SPRITEHIT_OK;
}

SpritehitSprite sh_mask_sprite(const SpritehitMask *mask, SpritehitPixel corner) {
    SpritehitSprite sprite = {.figure = spritehit_mask_figure(mask)};
    place_plainly((SpritehitVector){(double)corner.x, (double)corner.y}, (ShSprite *)&sprite);
    return sprite;
}

SpritehitStatus sh_move(ShSprite *sprite, SpritehitVector by) {
    if (by.x == 0 && by.y == 0)
        return SPRITEHIT_OK;
    if (!shift_position(sprite, by))
        return SPRITEHIT_MOVED_TOO_FAR;
    sh_find_pixels(sprite);
    return SPRITEHIT_OK;
}

SpritehitStatus spritehit_move(SpritehitSprite *sprite, SpritehitVector by) {
    return sh_move((ShSprite *)sprite, by);
}

bool spritehit_is_empty(const SpritehitSprite *sprite) {
    return sh_sprite(sprite)->empty;
}

SpritehitRect spritehit_bounds(const SpritehitSprite *sprite) {
    return sh_sprite(sprite)->solid;
}

SpritehitMatrix sh_world_matrix(const SpritehitSprite *sprite) {
    return sh_sprite_matrix(sh_sprite(sprite), (SpritehitPixel){0});
}

SpritehitSprite sh_zoomed(const SpritehitSprite *sprite, SpritehitPixel corner, double zoom) {
    SpritehitSprite copy = *sprite;
    ShSprite *zoomed = (ShSprite *)&copy;
    if (zoom == 1) {
        sh_move(zoomed, (SpritehitVector){(double)-corner.x, (double)-corner.y});
        return copy;
    }
    SpritehitMatrix matrix = sh_sprite_matrix(zoomed, corner);
    zoomed->to_world = sh_compose_linear(&(SpritehitMatrix){.a = zoom, .d = zoom}, &matrix);
    zoomed->whole = (SpritehitPixel){0};
    zoomed->fraction = (SpritehitVector){0};
    zoomed->only_moved = false;
    zoomed->empty = zoomed->empty || !sh_invert(&zoomed->to_world, &zoomed->to_frame);
    sh_find_pixels(zoomed);
    return copy;
}
