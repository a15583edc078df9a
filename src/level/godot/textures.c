#include "level/godot/placer.h"
#include "read/godot/project.h"

#include <string.h>

static const ShExtent EVERYWHERE = {-INFINITY, -INFINITY, INFINITY, INFINITY};

static ShExtent meet(ShExtent a, ShExtent b) {
    return (ShExtent){fmax(a.x0, b.x0), fmax(a.y0, b.y0), fmin(a.x1, b.x1), fmin(a.y1, b.y1)};
}

static Texture cut_from_atlas(Texture atlas, Properties body) {
    const Variant *region = property(body, "region");
    const Variant *margin = property(body, "margin");
    SpritehitVector size = {floor(variant_part(region, 2, 0)), floor(variant_part(region, 3, 0))};
    /* Along an axis with no region it is the whole atlas, and its margin adds nothing to that. */
    SpritehitVector added = {size.x != 0 ? variant_part(margin, 2, 0) : 0,
                             size.y != 0 ? variant_part(margin, 3, 0) : 0};
    size =
        (SpritehitVector){size.x != 0 ? size.x : atlas.size.x, size.y != 0 ? size.y : atlas.size.y};
    SpritehitVector at = variant_vector(margin, 0);
    SpritehitVector to_atlas = sh_minus(variant_vector(region, 0), at);
    Texture cut = atlas;
    cut.size = sh_plus(size, added);
    cut.shown = meet((ShExtent){at.x, at.y, at.x + size.x, at.y + size.y},
                     sh_extent_subtract(atlas.shown, sh_extent_at(to_atlas)));
    cut.to_image = sh_plus(atlas.to_image, to_atlas);
    cut.is_cut = true;
    return cut;
}

static Texture with_own_repeat(Texture texture, Properties body) {
    double repeat = variant_number(property(body, "texture_repeat"), REPEAT_AS_PARENT);
    if (repeat >= REPEAT_OFF && repeat <= REPEAT_MIRRORED)
        texture.repeat = (int)repeat;
    return texture;
}

/* These are the textures that Godot computes, with their default sizes. */
static const struct {
    const char *name;
    double width, height;
} GENERATED[] = {
    {"GradientTexture1D", 256, 1},
    {"GradientTexture2D", 64, 64},
    {"NoiseTexture2D", 512, 512},
    {"PlaceholderTexture2D", 1, 1},
};

static Texture generate(int kind, Properties body) {
    const Variant *size = property(body, "size");
    return (Texture){
        .size = {variant_part(size, 0,
                              variant_number(property(body, "width"), GENERATED[kind].width)),
                 variant_part(size, 1,
                              variant_number(property(body, "height"), GENERATED[kind].height))},
        .shown = EVERYWHERE,
        .is_solid = true};
}

static Texture texture_at(GodotPlacer *placer, const Variant *reference, int depth) {
    Resource resource = godot_follow(placer, reference);
    if (!resource.type)
        return (Texture){0};
    const ImageFile *image =
        resource.path ? resources_image(placer->tree.resources, resource.path) : NULL;
    if (image && !image->failure)
        return (Texture){image, {image->w, image->h}, .shown = EVERYWHERE};
    int generated = words_find(WORDS_OF(GENERATED), resource.type, strlen(resource.type));
    if (image)
        parts_refuse(&placer->parts, "%s", image->failure);
    else if (depth > MAX_NESTING)
        parts_refuse(&placer->parts, "its texture is made of itself");
    else if (!strcmp(resource.type, "CanvasTexture"))
        return with_own_repeat(
            texture_at(placer, property(resource.body, "diffuse_texture"), depth + 1),
            resource.body);
    else if (!strcmp(resource.type, "AnimatedTexture"))
        return texture_at(placer, property(resource.body, "frame_0/texture"), depth + 1);
    else if (generated >= 0)
        return generate(generated, resource.body);
    else if (!strcmp(resource.type, "AtlasTexture"))
        return cut_from_atlas(texture_at(placer, property(resource.body, "atlas"), depth + 1),
                              resource.body);
    else
        parts_refuse(&placer->parts, "a texture of the type %.80s is not read; use an image file",
                     resource.type);
    return (Texture){0};
}

Texture godot_texture(GodotPlacer *placer, const Variant *reference) {
    return texture_at(placer, reference, 0);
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
        draw_solid(&placer->parts, meet(part, texture->shown), sh_extent_centre(part), matrix);
    if (!texture->image)
        return;
    if (texture->repeat != REPEAT_AS_PARENT)
        repeat = texture->repeat;
    ShExtent texels = sh_extent_add(meet(part, texture->shown), sh_extent_at(texture->to_image));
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
