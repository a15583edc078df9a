#include "level/godot/placer.h"
#include "read/godot/project.h"

Texture godot_texture(GodotPlacer *placer, const Variant *reference) {
    Texture texture = texture_read(placer->tree.resources, reference);
    if (texture.failure)
        parts_refuse(&placer->parts, "%s", texture.failure);
    return texture;
}

/* Texel t is drawn at t + shift. Past the image's `side`, it repeats or its edge extends. */
static void add_spans(Parts *parts, int axis, double from, double to, double shift, int side,
                      int repeat) {
    while (to - from > 1e-9 && !parts->refusal) {
        double copy = floor(from / side);
        double start = copy * side;
        double end = fmin(to, start + side);
        if (copy != 0 && repeat < REPEAT_ON) {
            end = copy < 0 ? fmin(to, 0) : to;
            parts_add_span(parts, axis,
                           (Span){copy < 0 ? 0 : side - 1, 1, from + shift, end - from});
        } else if (repeat == REPEAT_MIRRORED && fmod(copy, 2) != 0) {
            parts_stretch(parts, axis, start + side - end, start + side - from, end + shift, -1);
        } else {
            parts_stretch(parts, axis, from - start, end - start, from + shift, 1);
        }
        from = end;
    }
}

static void draw_solid(Parts *parts, ShExtent shown, SpritehitVector centre,
                       SpritehitMatrix matrix) {
    if (shown.x1 > shown.x0 && shown.y1 > shown.y0)
        parts_add_shape(parts, SPRITEHIT_RECT,
                        (SpritehitVector){shown.x1 - shown.x0, shown.y1 - shown.y0},
                        (SpritehitVector){0},
                        sh_compose(&matrix, &(SpritehitMatrix){1, 0, 0, 1, shown.x0 - centre.x,
                                                               shown.y0 - centre.y}));
}

/* The project's setting counts from 0, where that of a node has "as the parent" first. */
static int default_repeat(const GodotPlacer *placer) {
    Properties rendering =
        project_settings(placer->tree.resources, placer->level->file, "[rendering]");
    double repeat =
        variant_number(property(rendering, "textures/canvas_textures/default_texture_repeat"), 0);
    return repeat == 1 || repeat == 2 ? REPEAT_OFF + (int)repeat : REPEAT_OFF;
}

void godot_draw(GodotPlacer *placer, const Texture *texture, ShExtent part, int repeat,
                SpritehitMatrix matrix) {
    if (texture->is_solid)
        draw_solid(&placer->parts, texture_shown_in(texture, part), sh_extent_centre(part), matrix);
    if (!texture->image)
        return;
    if (texture->repeat != REPEAT_AS_PARENT)
        repeat = texture->repeat;
    ShExtent texels =
        sh_extent_add(texture_shown_in(texture, part), sh_extent_at(texture->to_image));
    SpritehitVector centre = sh_plus(sh_extent_centre(part), texture->to_image);
    if (!(fabs(texels.x0) + fabs(texels.y0) + fabs(texels.x1) + fabs(texels.y1) <
          4.0 * SPRITEHIT_MAX_REACH)) {
        parts_refuse(&placer->parts, "its region is past the limit of 2^24 pixels");
        return;
    }
    bool leaves_image = texels.x0 < 0 || texels.y0 < 0 || texels.x1 > texture->image->w ||
                        texels.y1 > texture->image->h;
    if (leaves_image && repeat == REPEAT_AS_PARENT)
        repeat = default_repeat(placer);
    add_spans(&placer->parts, 0, texels.x0, texels.x1, -centre.x, texture->image->w, repeat);
    add_spans(&placer->parts, 1, texels.y0, texels.y1, -centre.y, texture->image->h, repeat);
    parts_add_image(&placer->parts, &texture->image->ref, matrix);
}
