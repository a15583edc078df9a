/* The one table of shapes, for typed text and JSON alike. */
#pragma once

#include "read/spec.h"

typedef struct ShapeRow {
    const char *name;
    size_t sizes; /* the numbers that it takes; 0 if it takes points */
    size_t least_points;
    const char *typed_form;
} ShapeRow;

enum { SHAPE_COUNT = SPRITEHIT_POLYLINE - SPRITEHIT_RECT + 1 };

/* In the order of SpritehitKind. */
extern const ShapeRow SHAPES[SHAPE_COUNT];

static inline const ShapeRow *shape_row(SpritehitKind kind) {
    return &SHAPES[kind - SPRITEHIT_RECT];
}

static inline SpritehitKind shape_kind(const ShapeRow *row) {
    return (SpritehitKind)(SPRITEHIT_RECT + (row - SHAPES));
}

/* A circle takes its radius in x. */
bool spec_set_sized_shape(SpriteSpec *spec, Arena *arena, SpritehitKind kind, SpritehitVector size,
                          Error *error);
/* The points are borrowed. */
void spec_set_points(SpriteSpec *spec, Arena *arena, SpritehitKind kind,
                     const SpritehitVector *points, size_t count);
