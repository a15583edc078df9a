#include "read/spec.h"

#include "base/path.h"
#include "read/keys.h"
#include <string.h>

void spec_init(SpriteSpec *spec) {
    /* A figure that was built just now would stall the processor when it is read. */
    static const SpritehitFigure NO_FIGURE;
    *spec =
        (SpriteSpec){.placement = spritehit_default_placement(&NO_FIGURE), .motion.end = INT32_MAX};
}

/* The # after the longest name that is a file; failing that, the first. */
static const char *frame_mark(const char *path, const char *first_mark) {
    enum { LONGEST_PATH = 4096 };
    char name[LONGEST_PATH];
    size_t length = strnlen(path, sizeof name - 1);
    memcpy(name, path, length);
    for (const char *at = path + length; at > first_mark; at--) {
        name[at - path] = '\0';
        if ((*at == '#' || !*at) && path_exists(name))
            return *at ? at : NULL;
    }
    return first_mark;
}

void spec_set_path(SpriteSpec *spec, const SpecSource *source, const char *name) {
    spec->asset.path = path_join(source->arena, source->folder, name);
    spec->asset.access = source->access;
    spec->asset.folder = source->access == INPUT_FILES_ONLY ? source->folder : NULL;
}

void spec_set_still(SpriteSpec *spec, Arena *arena, const char *file, const char *name) {
    spec_set_path(spec, &(SpecSource){arena, path_folder(arena, file), INPUT_FILES_ONLY},
                  arena_string(arena, name));
    spec->asset.frame = "0";
    spec->asset.slicing.as_still = true;
}

void spec_set_file(SpriteSpec *spec, const SpecSource *source, const char *text) {
    spec_set_path(spec, source, text);
    const char *path = spec->asset.path;
    const char *mark = strchr(text, '#');
    if (mark)
        mark = frame_mark(path, path + strlen(path) - strlen(mark));
    spec->asset.path = mark ? arena_text(source->arena, path, (size_t)(mark - path)) : path;
    spec->asset.frame = mark ? mark + 1 : NULL;
}

bool spec_validate(const SpriteSpec *spec, Error *error) {
    if (spec->asset.path && !*spec->asset.path)
        return FAIL(error, "the file name is empty");
    if (spec->shape && spec->asset.frame)
        return FAIL(error, "a shape has no frames");
    for (Key key = KEY_LAYERS; spec->given && key <= KEY_CROP; key++) {
        if (spec_has(spec, key) && spec->shape)
            return FAIL(error, "%s is for images, not shapes", KEYS[key].name);
        if (spec_has(spec, key) && !spec->asset.slicing.cell_w &&
            (key == KEY_MARGIN || key == KEY_SPACING))
            return FAIL(error, "%s needs a grid of a given size", KEYS[key].name);
    }
    if (spec->asset.layers && spec->asset.slice)
        return FAIL(error, "a slice stands in place of the art, so it cannot go with layers");
    const MotionSpec *motion = &spec->motion;
    if (motion->waypoint_count && (spec_has(spec, KEY_VELOCITY) || spec_has(spec, KEY_ACCEL)))
        return FAIL(error, "a path cannot go with velocity or accel");
    return motion->start <= motion->end || FAIL(error, "its end is before its start");
}

bool spec_origin_is_likely(const SpriteSpec *spec, Error *error) {
    SpritehitVector origin = spec->placement.origin;
    bool is_near = origin.x >= -1 && origin.x <= 2 && origin.y >= -1 && origin.y <= 2;
    return is_near || spec->origin_is_in_pixels ||
           FAIL(
               error,
               "origin=%g:%g counts in widths and heights of the sprite; for pixels, write origin=%gpx:%gpx",
               origin.x, origin.y, origin.x, origin.y);
}

bool spec_moves(const SpriteSpec *spec) {
    const MotionSpec *motion = &spec->motion;
    return spec_has(spec, KEY_VELOCITY) || spec_has(spec, KEY_ACCEL) || motion->waypoint_count ||
           motion->start || motion->end < INT32_MAX;
}

bool spec_placement(const SpriteSpec *spec, const SpritehitFigure *figure,
                    const SpritehitVector *pivot, SpritehitPlacement *placement, Error *error) {
    *placement = spec->placement;
    if (spec->fit) {
        fit_apply(spec->fit, figure, placement);
        return true;
    }
    SpritehitPlacement usual = spritehit_default_placement(figure);
    if (!spec_has(spec, KEY_SIZE))
        placement->size = usual.size;
    if (!spec_has(spec, KEY_ORIGIN))
        placement->origin = usual.origin;
    if (spec->origin_is_in_pixels)
        placement->origin =
            (SpritehitVector){placement->size.x > 0 ? placement->origin.x / placement->size.x : 0,
                              placement->size.y > 0 ? placement->origin.y / placement->size.y : 0};
    if (!spec->on_pivot)
        return true;
    if (!pivot)
        return FAIL(error, "origin=pivot needs an atlas that gives this frame one pivot");
    placement->origin = *pivot;
    return true;
}
