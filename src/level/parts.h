/*
 * The parts of one thing in a level. An editor's ways to fit a picture (cut, stretched, repeated,
 * in nine slices) all come to spans of texels along each axis, and a piece for each two of those.
 */
#pragma once

#include "model/scene.h"

/* Whole texels, drawn from `at` on. A negative length mirrors them. */
typedef struct Span {
    int64_t from, count;
    double at, length;
} Span;

/* To start one, zero it and set the scene. */
typedef struct Parts {
    Scene *scene;
    LIST(SpriteSpec) specs;
    LIST(Span) spans[2];
    const char *refusal;
    size_t extra_pieces; /* of the whole file */
} Parts;

/* False once the thing has too many. */
bool parts_add_span(Parts *parts, int axis, Span span);
/* The texels between two real edges, at this scale. */
void parts_stretch(Parts *parts, int axis, double from, double to, double at, double scale);
/* Unscaled copies of the span's texels, until its length is filled. */
void parts_repeat(Parts *parts, int axis, Span span);
/* Uses up the spans. The image must have one frame, as one of spec_set_still has. */
void parts_add_image(Parts *parts, const AssetRef *image, SpritehitMatrix matrix);

/* A blank part with this matrix, for a reader that fills in the rest. It lasts until the next. */
SpriteSpec *parts_add_spec(Parts *parts, SpritehitMatrix matrix);

/* The origin lies at this fraction of its box. */
void parts_add_shape(Parts *parts, SpritehitKind kind, SpritehitVector size, SpritehitVector origin,
                     SpritehitMatrix matrix);
/* From x,y pairs. Fewer than three make nothing. */
void parts_add_polygon(Parts *parts, const double *numbers, size_t points, SpritehitMatrix matrix);
/* An open line through these points. */
void parts_add_line(Parts *parts, const SpritehitVector *points, size_t count,
                    SpritehitMatrix matrix);

/* From now on the thing is an error for any rule that selects it. The first reason is kept. */
void parts_refuse(Parts *parts, const char *format, ...) PRINTF_LIKE(2);

static inline bool parts_any(const Parts *parts) {
    return parts->specs.count || parts->refusal;
}

/* Adds the entry with the parts so far, if there are any, and starts on the next. */
bool parts_finish(Parts *parts, SceneEntry entry, Error *error);
/* The same, but an entry with no part is added too, and covers nothing. */
bool parts_finish_even_blank(Parts *parts, SceneEntry entry, Error *error);
void parts_free(Parts *parts);

/* Multiplies the opacity of the entries from `first` on by this one, which is from 0 to 1. */
void fade_entries(Scene *scene, size_t first, double opacity);

/* For "%.0f". Adding 0 keeps a position just below 0 from being written as -0. */
static inline double whole_position(double position) {
    return round(position) + 0.0;
}
