#include "read/godot/textures.h"

#include "base/names.h"

#include <string.h>

static ShExtent meet(ShExtent a, ShExtent b) {
    return (ShExtent){fmax(a.x0, b.x0), fmax(a.y0, b.y0), fmin(a.x1, b.x1), fmin(a.y1, b.y1)};
}

ShExtent texture_shown_in(const Texture *texture, ShExtent part) {
    return meet(part, texture->shown);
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
        .shown = SH_WHOLE_PLANE,
        .is_solid = true};
}

static Texture texture_at(Resources *resources, const Variant *reference, int depth) {
    Resource resource = resources_follow(resources, reference);
    if (resource.failure || !resource.type)
        return (Texture){.failure = resource.failure};
    if (resource.path) {
        const ImageFile *image = resources_image(resources, resource.path);
        return image->failure ? (Texture){.failure = image->failure}
                              : (Texture){image, {image->w, image->h}, .shown = SH_WHOLE_PLANE};
    }
    if (depth > MAX_NESTING)
        return (Texture){.failure = "its texture is made of itself"};
    Properties body = resource.body;
    if (!strcmp(resource.type, "CanvasTexture"))
        return with_own_repeat(texture_at(resources, property(body, "diffuse_texture"), depth + 1),
                               body);
    if (!strcmp(resource.type, "AnimatedTexture"))
        return texture_at(resources, property(body, "frame_0/texture"), depth + 1);
    if (!strcmp(resource.type, "AtlasTexture"))
        return cut_from_atlas(texture_at(resources, property(body, "atlas"), depth + 1), body);
    int generated = words_find(WORDS_OF(GENERATED), resource.type, strlen(resource.type));
    if (generated >= 0)
        return generate(generated, body);
    return (Texture){.failure =
                         arena_format(&resources->arena,
                                      "a texture of the type %.80s is not read; use an image file",
                                      resource.type)};
}

Texture texture_read(Resources *resources, const Variant *reference) {
    return texture_at(resources, reference, 0);
}
