/* The search for the shortest whole-pixel move that has some effect. */
#pragma once

#include "core/inner.h"

/* Every move of the library's reach, for a search that needs no bounds. */
#define ANY_MOVE sh_rect_grow((SpritehitRect){0, 0, 1, 1}, 2 * (int64_t)SPRITEHIT_MAX_REACH)

typedef struct MoveRange {
    SpritehitRect within;
    double shortest, longest; /* no move shorter than the first need be tried */
    bool is_brief;            /* nobody asked for the move, so it is not worth a long search */
} MoveRange;

/* At least the whole moves that take the first box into the second. */
SpritehitRect moves_into(ShExtent box, ShExtent room);

typedef bool MoveTest(void *context, SpritehitPixel move);

/*
 * The first move that passes, in the order of sh_is_shorter. False if there is none among the first
 * few million of the range, or the first few thousand of a brief one.
 */
bool shortest_move(MoveRange range, MoveTest *test, void *context, SpritehitPixel *move);
