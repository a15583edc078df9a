/*
 * Where a sprite's art is drawn, and where the engine samples its mask. Both go by way of the
 * stretched picture: the sprite at its scale, before it is mirrored, turned and moved.
 */
#include "level/gamemaker/room.h"

/* One axis of the stretched picture, in three sections. Without nine-slicing, the middle is all. */
typedef struct Axis {
    double texels[4], edges[4];
} Axis;

static Axis axis_of(const GmSprite *sprite, const Pose *pose, int index) {
    double size = (double)sprite->size[index];
    double length = size * fabs(pose->scale[index]);
    double first = (double)sprite->borders[index][0];
    double last = (double)sprite->borders[index][1];
    return (Axis){{0, first, size - last, size},
                  {0, fmin(first, length), fmax(fmin(first, length), length - last), length}};
}

static double middle_scale(const Axis *axis) {
    double texels = axis->texels[2] - axis->texels[1];
    return texels > 0 ? (axis->edges[2] - axis->edges[1]) / texels : 0;
}

/* Where an edge between two texels lies in the stretched picture. */
static double stretched(const GmSprite *sprite, const Pose *pose, int index, double texel) {
    if (!sprite->is_nine_sliced)
        return texel * fabs(pose->scale[index]);
    Axis axis = axis_of(sprite, pose, index);
    double edge = texel;
    if (texel > axis.texels[1] && texel >= axis.texels[2])
        edge = axis.edges[2] + texel - axis.texels[2];
    else if (texel > axis.texels[1])
        edge = axis.edges[1] + (texel - axis.texels[1]) * middle_scale(&axis);
    return fmin(edge, axis.edges[3]);
}

static SpritehitMatrix to_the_room(const GmSprite *sprite, const Pose *pose) {
    SpritehitVector turn = sh_direction(pose->rotation);
    SpritehitMatrix placed = {turn.x, -turn.y,           turn.y,
                              turn.x, pose->position[0], pose->position[1]};
    SpritehitMatrix about_origin = {copysign(1, pose->scale[0]),
                                    0,
                                    0,
                                    copysign(1, pose->scale[1]),
                                    -sprite->origin[0] * pose->scale[0],
                                    -sprite->origin[1] * pose->scale[1]};
    return sh_compose(&placed, &about_origin);
}

/* Adds the spans that fill one section, as far as it lies between two edges of the picture. */
static void fill_section(Parts *parts, int index, const Axis *axis, int section, Filling filling,
                         const double kept[2]) {
    double from = axis->texels[section];
    double count = axis->texels[section + 1] - from;
    double end = axis->edges[section + 1];
    bool repeats = section == 1 && filling != FILL_STRETCH;
    double scale = section == 1 && !repeats ? middle_scale(axis) : 1;
    double step = count * scale;
    for (int64_t copy = 0; step > 0 && !parts->refusal && (repeats || !copy); copy++) {
        double start = axis->edges[section] + (double)copy * step;
        double low = fmax(start, kept[0]);
        double high = fmin(fmin(start + step, end), kept[1]);
        if (start >= end || (repeats && filling == FILL_WHOLE_COPIES && start + step > end))
            return;
        if (repeats && filling == FILL_MIRROR && copy % 2)
            parts_stretch(parts, index, from + count - (high - start), from + count - (low - start),
                          high, -1);
        else
            parts_stretch(parts, index, from + (low - start) / scale, from + (high - start) / scale,
                          low, scale);
    }
}

/* `kept` is in the stretched picture. A mask always stretches, however its art fills. */
static void add_sections(Parts *parts, const GmSprite *sprite, const Pose *pose,
                         const AssetRef *image, ShExtent kept, bool is_art,
                         SpritehitMatrix matrix) {
    const Axis axes[2] = {axis_of(sprite, pose, 0), axis_of(sprite, pose, 1)};
    for (int place = 0; place < 9; place++) {
        Filling filling = is_art ? sprite->fillings[place / 3][place % 3] : FILL_STRETCH;
        if (filling == FILL_HIDE || (!sprite->is_nine_sliced && place != 4))
            continue;
        fill_section(parts, 0, &axes[0], place % 3, filling, (double[]){kept.x0, kept.x1});
        fill_section(parts, 1, &axes[1], place / 3, filling, (double[]){kept.y0, kept.y1});
        parts_add_image(parts, image, matrix);
    }
}

static const ShExtent EVERYWHERE = {-INFINITY, -INFINITY, INFINITY, INFINITY};

static size_t frame_of(const GmSprite *sprite, const Pose *pose) {
    double count = (double)sprite->images.count;
    return (size_t)fmod(fmod(trunc(pose->frame), count) + count, count);
}

bool gm_can_show(Parts *parts, const SpriteResource *sprite) {
    if (sprite && sprite->resource.failure)
        parts_refuse(parts, "%s", sprite->resource.failure);
    return sprite && !parts->refusal && sprite->sprite.images.count;
}

void gm_add_art(Parts *parts, const SpriteResource *resource, const Pose *pose) {
    if (!gm_can_show(parts, resource))
        return;
    const GmSprite *sprite = &resource->sprite;
    add_sections(parts, sprite, pose, &resource->art[frame_of(sprite, pose)], EVERYWHERE, true,
                 to_the_room(sprite, pose));
}

static ShExtent stretched_box(const GmSprite *sprite, const Pose *pose) {
    ShExtent box = sh_extent_of(sprite->box);
    return (ShExtent){stretched(sprite, pose, 0, box.x0), stretched(sprite, pose, 1, box.y0),
                      stretched(sprite, pose, 0, box.x1), stretched(sprite, pose, 1, box.y1)};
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

/* The pixels beyond which the instance hits nothing. */
static ShExtent pixel_box(const GmSprite *sprite, const Pose *pose, bool is_in_compatibility_mode) {
    SpritehitMatrix matrix = to_the_room(sprite, pose);
    ShExtent box = sh_transform_extent(&matrix, stretched_box(sprite, pose));
    Rounding rounding = ROUND_HALF_UP;
    if (is_in_compatibility_mode && pose->rotation == 0)
        rounding = sprite->is_nine_sliced ? ROUND_OUTWARDS : ROUND_START_AND_LENGTH;
    else if (!is_in_compatibility_mode && sprite->mask != MASK_RECTANGLE)
        rounding = ROUND_TO_SAMPLES;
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
    SpritehitMatrix matrix = to_the_room(sprite, &rounded);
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

static void add_rectangle(Parts *parts, ShExtent box, SpritehitMatrix matrix) {
    SpritehitMatrix corner = {1, 0, 0, 1, box.x0, box.y0};
    if (box.x0 < box.x1 && box.y0 < box.y1)
        parts_add_shape(parts, SPRITEHIT_RECT, (SpritehitVector){box.x1 - box.x0, box.y1 - box.y0},
                        (SpritehitVector){0}, sh_compose(&matrix, &corner));
}

void gm_add_mask(Parts *parts, const SpriteResource *resource, const Pose *pose,
                 bool is_in_compatibility_mode) {
    if (!gm_can_show(parts, resource) || !sh_rect_area(resource->sprite.box) ||
        pose->scale[0] == 0 || pose->scale[1] == 0)
        return;
    const GmSprite *sprite = &resource->sprite;
    ShExtent box = stretched_box(sprite, pose);
    ShExtent pixels = pixel_box(sprite, pose, is_in_compatibility_mode);
    SpritehitMatrix matrix = as_sampled(sprite, pose, is_in_compatibility_mode);
    bool is_upright = sh_is_upright(&matrix);
    if (gm_mask_is_a_bitmap(sprite))
        add_sections(parts, sprite, pose, &resource->masks[frame_of(sprite, pose)],
                     is_upright ? part_within(pixels, box, &matrix) : EVERYWHERE, false, matrix);
    else if (sprite->mask == MASK_RECTANGLE || (is_upright && is_in_compatibility_mode))
        add_rectangle(parts, pixels, SH_IDENTITY);
    else
        add_rectangle(parts, box, matrix);
}
