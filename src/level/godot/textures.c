#include "level/godot/placer.h"

#include <string.h>

static ShExtent meet(ShExtent a, ShExtent b) {
    return (ShExtent){fmax(a.x0, b.x0), fmax(a.y0, b.y0), fmin(a.x1, b.x1), fmin(a.y1, b.y1)};
}

static Texture cut_from_atlas(Texture atlas, Properties body) {
    const Variant *region = property(body, "region");
    const Variant *margin = property(body, "margin");
    SpritehitVector size = {floor(variant_part(region, 2, 0)), floor(variant_part(region, 3, 0))};
    size =
        (SpritehitVector){size.x != 0 ? size.x : atlas.size.x, size.y != 0 ? size.y : atlas.size.y};
    SpritehitVector at = variant_vector(margin, 0);
    SpritehitVector to_atlas = sh_minus(variant_vector(region, 0), at);
    return (Texture){atlas.image,
                     {size.x + variant_part(margin, 2, 0), size.y + variant_part(margin, 3, 0)},
                     meet((ShExtent){at.x, at.y, at.x + size.x, at.y + size.y},
                          sh_extent_subtract(atlas.shown, sh_extent_at(to_atlas))),
                     sh_plus(atlas.to_image, to_atlas)};
}

static Texture texture_at(GodotPlacer *placer, const Variant *reference, int depth) {
    Resource resource = godot_follow(placer, reference);
    if (!resource.type)
        return (Texture){0};
    const ImageFile *image =
        resource.path ? resources_image(placer->tree.resources, resource.path) : NULL;
    if (image && !image->failure)
        return (Texture){
            image, {image->w, image->h}, .shown = {-INFINITY, -INFINITY, INFINITY, INFINITY}};
    if (image)
        parts_refuse(&placer->parts, "%s", image->failure);
    else if (depth > MAX_NESTING)
        parts_refuse(&placer->parts, "its texture is made of itself");
    else if (!strcmp(resource.type, "CanvasTexture"))
        return texture_at(placer, property(resource.body, "diffuse_texture"), depth + 1);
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
static void add_spans(Parts *parts, int axis, int64_t from, int64_t to, double shift, int64_t side,
                      int repeat) {
    for (int64_t end; from < to; from = end) {
        int64_t copy = (int64_t)floor((double)from / (double)side);
        bool extends = copy && repeat < REPEAT_ON;
        end = sh_min(to, !extends ? (copy + 1) * side : copy < 0 ? 0 : to);
        Span span = {from - copy * side, end - from, (double)from + shift, (double)(end - from)};
        if (extends)
            span = (Span){copy < 0 ? 0 : side - 1, 1, span.at, span.length};
        else if (repeat == REPEAT_MIRRORED && copy % 2)
            span = (Span){side - span.from - span.count, span.count, span.at + span.length,
                          -span.length};
        if (!parts_add_span(parts, axis, span))
            return;
    }
}

void godot_draw(GodotPlacer *placer, const Texture *texture, ShExtent part, int repeat,
                SpritehitMatrix matrix) {
    if (!texture->image)
        return;
    ShExtent texels = sh_extent_add(meet(part, texture->shown), sh_extent_at(texture->to_image));
    SpritehitVector centre = sh_plus(sh_extent_centre(part), texture->to_image);
    if (!(fabs(texels.x0) + fabs(texels.y0) + fabs(texels.x1) + fabs(texels.y1) <
          4.0 * SPRITEHIT_MAX_REACH)) {
        parts_refuse(&placer->parts, "its region is past the limit of 2^24 pixels");
        return;
    }
    add_spans(&placer->parts, 0, llround(texels.x0), llround(texels.x1), -centre.x,
              texture->image->w, repeat);
    add_spans(&placer->parts, 1, llround(texels.y0), llround(texels.y1), -centre.y,
              texture->image->h, repeat);
    parts_add_image(&placer->parts, &texture->image->ref, matrix);
}
