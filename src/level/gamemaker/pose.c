#include "level/gamemaker/pose.h"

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

double gm_stretched(const GmSprite *sprite, const Pose *pose, int index, double texel) {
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

SpritehitMatrix gm_to_the_room(const GmSprite *sprite, const Pose *pose) {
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

void gm_add_sections(Parts *parts, const GmSprite *sprite, const Pose *pose, const AssetRef *image,
                     ShExtent kept, bool is_art, SpritehitMatrix matrix) {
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

size_t gm_frame_of(const GmSprite *sprite, const Pose *pose) {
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
    gm_add_sections(parts, sprite, pose, &resource->art[gm_frame_of(sprite, pose)], SH_WHOLE_PLANE,
                    true, gm_to_the_room(sprite, pose));
}
