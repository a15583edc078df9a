#include "read/tile_fit.h"

#include <math.h>

void tile_fit_apply(const TileFit *fit, const SpritehitFigure *tile,
                    SpritehitPlacement *placement) {
    SpritehitVector box = {fit->box.x != 0 ? fit->box.x : tile->w,
                           fit->box.y != 0 ? fit->box.y : tile->h};
    SpritehitVector scale = {box.x / tile->w, box.y / tile->h};
    if (fit->keeps_aspect)
        scale.x = scale.y = fmin(scale.x, scale.y);
    placement->size = (SpritehitVector){tile->w, tile->h};
    placement->scale = scale;
    placement->origin = (SpritehitVector){0.5, 0.5};
    placement->position =
        (SpritehitVector){(0.5 - fit->alignment.x) * box.x + fit->offset.x * scale.x,
                          (0.5 - fit->alignment.y) * box.y + fit->offset.y * scale.y};
    placement->flip_x = fit->gid & GID_FLIP_X;
    placement->flip_y = fit->gid & GID_FLIP_Y;
    if (fit->hexagonal) {
        placement->rotate =
            (fit->gid & GID_DIAGONAL ? 60 : 0) + (fit->gid & GID_TURN_120 ? 120 : 0);
    } else if (fit->gid & GID_DIAGONAL) {
        /* A transpose is a mirror and a quarter turn. The box keeps its bottom-left corner. */
        placement->rotate = 90;
        placement->flip_x = fit->gid & GID_FLIP_Y;
        placement->flip_y = !(fit->gid & GID_FLIP_X);
        placement->position.x += (box.y - box.x) / 2;
        placement->position.y += (box.y - box.x) / 2;
    }
}
