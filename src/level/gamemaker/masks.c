/* Places a mask where the engine samples it, in either of its collision modes. */
#include "level/gamemaker/pose.h"

static ShExtent stretched_box(const GmSprite *sprite, const Pose *pose) {
    ShExtent box = sh_extent_of(sprite->box);
    return (ShExtent){gm_stretched(sprite, pose, 0, box.x0), gm_stretched(sprite, pose, 1, box.y0),
                      gm_stretched(sprite, pose, 0, box.x1), gm_stretched(sprite, pose, 1, box.y1)};
}

/* How the engine takes the edges of a box to whole pixels. */
typedef enum Rounding {
    ROUND_HALF_UP,
    ROUND_START_AND_LENGTH, /* each to the even number, from the edge that is first in the sprite */
    ROUND_OUTWARDS,
    ROUND_TO_SAMPLES, /* from the pixel in which it starts, to the last centre within it */
} Rounding;

static void round_span(Rounding rounding, bool is_mirrored, double *low, double *high) {
    const double noise = 1e-9;
    if (rounding == ROUND_START_AND_LENGTH) {
        double start = rint(is_mirrored ? *high : *low);
        double end = rint(start + (is_mirrored ? *low - *high : *high - *low));
        *low = fmin(start, end);
        *high = fmax(start, end);
    } else if (rounding == ROUND_HALF_UP) {
        *low = floor(*low + 0.5);
        *high = floor(*high + 0.5);
    } else {
        *low = floor(*low + noise);
        *high = ceil(*high - noise - (rounding == ROUND_TO_SAMPLES ? 0.5 : 0));
    }
}

/* The pixels beyond which the instance hits nothing: if it is sampled, or if it is one of two plain
 * boxes. */
static ShExtent pixel_box(const GmSprite *sprite, const Pose *pose, bool is_in_compatibility_mode,
                          bool is_sampled) {
    SpritehitMatrix matrix = gm_to_the_room(sprite, pose);
    ShExtent box = sh_transform_extent(&matrix, stretched_box(sprite, pose));
    Rounding rounding = is_sampled && !is_in_compatibility_mode ? ROUND_TO_SAMPLES : ROUND_HALF_UP;
    if (is_in_compatibility_mode && pose->rotation == 0)
        rounding = sprite->is_nine_sliced ? ROUND_OUTWARDS : ROUND_START_AND_LENGTH;
    round_span(rounding, pose->scale[0] < 0, &box.x0, &box.x1);
    round_span(rounding, pose->scale[1] < 0, &box.y0, &box.y1);
    return box;
}

/*
 * How far to move a mask along an axis of the room, for the centres of pixels to fall where the
 * engine's samples do. Those lie on the corners of pixels in compatibility mode. One that lies on
 * the edge between two texels takes the later texel, which in a mirrored mask comes first.
 */
static double sampling_shift(bool is_in_compatibility_mode, bool is_mirrored,
                             bool is_on_whole_pixels) {
    const double hair = 0x1p-16;
    if (is_on_whole_pixels)
        return is_in_compatibility_mode && is_mirrored;
    return (is_in_compatibility_mode ? 0.5 : 0) + (is_mirrored ? hair : 0);
}

static SpritehitMatrix as_sampled(const GmSprite *sprite, const Pose *pose,
                                  bool is_in_compatibility_mode) {
    Pose rounded = *pose;
    rounded.position[0] = rint(pose->position[0]);
    rounded.position[1] = rint(pose->position[1]);
    SpritehitMatrix matrix = gm_to_the_room(sprite, &rounded);
    bool is_on_whole_pixels =
        sh_is_upright(&matrix) && sh_is_whole((SpritehitVector){pose->scale[0], pose->scale[1]});
    matrix.e +=
        sampling_shift(is_in_compatibility_mode, matrix.a + matrix.c < 0, is_on_whole_pixels);
    matrix.f +=
        sampling_shift(is_in_compatibility_mode, matrix.b + matrix.d < 0, is_on_whole_pixels);
    return matrix;
}

/* The part of the stretched picture that lies in these pixels. A side that would lose no pixel is
 * left open, since each cut through a texel makes a further piece. */
static ShExtent part_within(ShExtent pixels, ShExtent box, const SpritehitMatrix *matrix) {
    ShExtent placed = sh_transform_extent(matrix, box);
    ShExtent kept = sh_extent_grow(placed, SPRITEHIT_MAX_REACH);
    kept.x0 = placed.x0 < pixels.x0 - 0.499 ? pixels.x0 : kept.x0;
    kept.y0 = placed.y0 < pixels.y0 - 0.499 ? pixels.y0 : kept.y0;
    kept.x1 = placed.x1 > pixels.x1 + 0.5 ? pixels.x1 : kept.x1;
    kept.y1 = placed.y1 > pixels.y1 + 0.5 ? pixels.y1 : kept.y1;
    SpritehitMatrix back;
    sh_invert(matrix, &back);
    return sh_transform_extent(
        &back, sh_extent_add(kept, sh_extent_at((SpritehitVector){-matrix->e, -matrix->f})));
}

/* A box, and how it is taken to the room. */
typedef struct Rectangle {
    ShExtent box;
    SpritehitMatrix matrix;
} Rectangle;

/* In compatibility mode the samples take a rectangle for its whole image, and only its box limits
 * them. */
static Rectangle sampled_rectangle(const GmSprite *sprite, const Pose *pose,
                                   bool is_in_compatibility_mode) {
    Rectangle own = {stretched_box(sprite, pose),
                     as_sampled(sprite, pose, is_in_compatibility_mode)};
    if (!sh_is_upright(&own.matrix))
        return own;
    if (is_in_compatibility_mode)
        own.box = (ShExtent){0, 0, (double)sprite->size[0] * fabs(pose->scale[0]),
                             (double)sprite->size[1] * fabs(pose->scale[1])};
    ShExtent placed = sh_transform_extent(&own.matrix, own.box);
    ShExtent limit = pixel_box(sprite, pose, is_in_compatibility_mode, true);
    return (Rectangle){
        {fmax(limit.x0, ceil(placed.x0 - 0.5)), fmax(limit.y0, ceil(placed.y0 - 0.5)),
         fmin(limit.x1, ceil(placed.x1 - 0.5)), fmin(limit.y1, ceil(placed.y1 - 0.5))},
        SH_IDENTITY};
}

static SpritehitVector size_of(ShExtent box) {
    return (SpritehitVector){fmax(0, box.x1 - box.x0), fmax(0, box.y1 - box.y0)};
}

static SpritehitMatrix from_its_corner(const Rectangle *rectangle) {
    return sh_compose(&rectangle->matrix,
                      &(SpritehitMatrix){1, 0, 0, 1, rectangle->box.x0, rectangle->box.y0});
}

static void add_rectangle(Parts *parts, Rectangle rectangle) {
    SpritehitVector size = size_of(rectangle.box);
    if (size.x > 0 && size.y > 0)
        parts_add_shape(parts, SPRITEHIT_RECT, size, (SpritehitVector){0},
                        from_its_corner(&rectangle));
}

/* NULL if the samples find just the box. */
static const SpritehitSprite *where_it_differs(Rectangle sampled, ShExtent box, Arena *arena) {
    if (sh_is_upright(&sampled.matrix) && sampled.box.x0 == box.x0 && sampled.box.y0 == box.y0 &&
        sampled.box.x1 == box.x1 && sampled.box.y1 == box.y1)
        return NULL;
    SpritehitFigure figure = spritehit_rect_figure(size_of(sampled.box).x, size_of(sampled.box).y);
    SpritehitPlacement placement = spritehit_default_placement(&figure);
    placement.matrix = from_its_corner(&sampled);
    SpritehitSprite *sprite = ARENA_NEW(arena, SpritehitSprite, 1);
    return spritehit_place(&figure, &placement, sprite) ? NULL : sprite;
}

void gm_add_mask(Parts *parts, const SpriteResource *resource, const Pose *pose,
                 bool is_in_compatibility_mode, SceneEntry *entry) {
    if (!gm_can_show(parts, resource) || !sh_rect_area(resource->sprite.box) ||
        pose->scale[0] == 0 || pose->scale[1] == 0)
        return;
    const GmSprite *sprite = &resource->sprite;
    entry->is_sampled = sprite->mask != MASK_RECTANGLE;
    ShExtent pixels = pixel_box(sprite, pose, is_in_compatibility_mode, entry->is_sampled);
    if (gm_mask_is_a_bitmap(sprite)) {
        SpritehitMatrix matrix = as_sampled(sprite, pose, is_in_compatibility_mode);
        ShExtent kept = sh_is_upright(&matrix)
                            ? part_within(pixels, stretched_box(sprite, pose), &matrix)
                            : SH_WHOLE_PLANE;
        gm_add_sections(parts, sprite, pose, &resource->masks[gm_frame_of(sprite, pose)], kept,
                        false, matrix);
    } else if (entry->is_sampled) {
        add_rectangle(parts, sampled_rectangle(sprite, pose, is_in_compatibility_mode));
    } else {
        add_rectangle(parts, (Rectangle){pixels, SH_IDENTITY});
        entry->when_sampled =
            where_it_differs(sampled_rectangle(sprite, pose, is_in_compatibility_mode), pixels,
                             &parts->scene->arena);
    }
}
