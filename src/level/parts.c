#include "level/parts.h"

#include "read/shapes.h"

#include <stdarg.h>
#include <stdio.h>

enum { MAX_EXTRA_PIECES = 1 << 20 };

void parts_refuse(Parts *parts, const char *format, ...) {
    if (parts->refusal)
        return;
    char reason[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    parts->refusal = arena_string(&parts->scene->arena, reason);
}

static bool has_room(Parts *parts, size_t pieces) {
    if (parts->extra_pieces + pieces > MAX_EXTRA_PIECES)
        parts_refuse(parts, "repeated pictures are past the limit of 2^20 pieces in a file");
    return !parts->refusal;
}

bool parts_add_span(Parts *parts, int axis, Span span) {
    if (span.count > 0 && (span.from < 0 || span.from + span.count > SPRITEHIT_MAX_SIDE))
        parts_refuse(parts, "its picture lies outside its image");
    if (span.count > 0 && has_room(parts, parts->spans[axis].count))
        LIST_ADD(&parts->spans[axis], span);
    return !parts->refusal;
}

void parts_stretch(Parts *parts, int axis, double from, double to, double at, double scale) {
    if (!(fabs(from) <= SPRITEHIT_MAX_REACH && fabs(to) <= SPRITEHIT_MAX_REACH)) {
        parts_refuse(parts, "its picture has no valid size");
        return;
    }
    /* A texel that an edge cuts is a span of its own. */
    const double inner = fmin(ceil(from - 1e-9), to);
    const double edges[] = {from, inner, fmax(floor(to + 1e-9), inner), to};
    for (int i = 0; i < 3; i++)
        if (edges[i + 1] - edges[i] > 1e-9)
            parts_add_span(
                parts, axis,
                (Span){(int64_t)floor(edges[i] + 1e-9), i == 1 ? llround(edges[2] - edges[1]) : 1,
                       at + (edges[i] - from) * scale, (edges[i + 1] - edges[i]) * scale});
}

void parts_repeat(Parts *parts, int axis, Span span) {
    double step = (double)span.count;
    double copies = step > 0 ? fmin(ceil(span.length / step), INT32_MAX) : 0;
    for (int i = 0; i < copies && has_room(parts, (size_t)copies); i++)
        parts_stretch(parts, axis, (double)span.from,
                      (double)span.from + fmin(step, span.length - i * step), span.at + i * step,
                      1);
}

SpriteSpec *parts_add_spec(Parts *parts, SpritehitMatrix matrix) {
    LIST_RESERVE(&parts->specs, 1);
    SpriteSpec *spec = &parts->specs.items[parts->specs.count++];
    spec_init(spec);
    spec->placement.matrix = matrix;
    return spec;
}

void parts_add_image(Parts *parts, const AssetRef *image, SpritehitMatrix matrix) {
    size_t columns = parts->spans[0].count;
    size_t pieces = columns * parts->spans[1].count;
    parts->spans[0].count = parts->spans[1].count = 0;
    if (!pieces || !has_room(parts, pieces - 1))
        return;
    parts->extra_pieces += pieces - 1;
    for (size_t i = 0; i < pieces; i++) {
        Span x = parts->spans[0].items[i % columns];
        Span y = parts->spans[1].items[i / columns];
        SpritehitMatrix own = {x.length / (double)x.count, 0,    0,
                               y.length / (double)y.count, x.at, y.at};
        SpriteSpec *spec = parts_add_spec(parts, sh_compose(&matrix, &own));
        spec->asset = *image;
        spec->asset.slicing = (Slicing){.cropped = true,
                                        (int32_t)x.from,
                                        (int32_t)y.from,
                                        (int32_t)x.count,
                                        (int32_t)y.count,
                                        .as_still = true};
    }
}

void parts_add_shape(Parts *parts, SpritehitKind kind, SpritehitVector size, SpritehitVector origin,
                     SpritehitMatrix matrix) {
    SpriteSpec *spec = parts_add_spec(parts, matrix);
    spec->placement.origin = origin;
    spec_mark(spec, KEY_ORIGIN);
    Error error;
    if (!spec_set_sized_shape(spec, &parts->scene->arena, kind, size, &error))
        parts_refuse(parts, "%s", error.message);
}

void parts_add_polygon(Parts *parts, const double *numbers, size_t points, SpritehitMatrix matrix) {
    if (points >= 3)
        spec_set_points(parts_add_spec(parts, matrix), &parts->scene->arena, SPRITEHIT_POLYGON,
                        arena_copy(&parts->scene->arena, numbers, points * sizeof(SpritehitVector)),
                        points);
}

void parts_add_line(Parts *parts, const SpritehitVector *points, size_t count,
                    SpritehitMatrix matrix) {
    spec_set_points(parts_add_spec(parts, matrix), &parts->scene->arena, SPRITEHIT_POLYLINE,
                    arena_copy(&parts->scene->arena, points, count * sizeof *points), count);
}

bool parts_finish_even_blank(Parts *parts, SceneEntry entry, Error *error) {
    if (parts->refusal) {
        parts->specs.count = 0;
        parts_add_spec(parts, SH_IDENTITY)->refusal = parts->refusal;
    }
    for (size_t i = 0; i < parts->specs.count; i++)
        if (!parts->specs.items[i].label)
            parts->specs.items[i].label = entry.where;
    entry.parts = parts->specs.items;
    entry.part_count = (uint32_t)parts->specs.count;
    parts->specs.count = parts->spans[0].count = parts->spans[1].count = 0;
    parts->refusal = NULL;
    return scene_add(parts->scene, entry, error);
}

bool parts_finish(Parts *parts, SceneEntry entry, Error *error) {
    parts->spans[0].count = parts->spans[1].count = 0;
    return !parts_any(parts) || parts_finish_even_blank(parts, entry, error);
}

void parts_free(Parts *parts) {
    free(parts->specs.items);
    free(parts->spans[0].items);
    free(parts->spans[1].items);
}

void fade_entries(Scene *scene, size_t first, double opacity) {
    for (size_t i = first; opacity < 1 && i < scene->entries.count; i++) {
        uint8_t *transparency = &scene->entries.items[i].transparency;
        *transparency =
            (uint8_t)(UINT8_MAX - lround((UINT8_MAX - *transparency) * fmax(opacity, 0)));
    }
}
