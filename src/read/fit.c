#include "read/fit.h"

#include <math.h>

void fit_apply(const Fit *fit, const SpritehitFigure *picture, SpritehitPlacement *placement) {
    SpritehitVector box = {fit->box.x != 0 ? fit->box.x : picture->w,
                           fit->box.y != 0 ? fit->box.y : picture->h};
    SpritehitVector scale = {box.x / picture->w, box.y / picture->h};
    if (fit->keeps_aspect)
        scale.x = scale.y = fmin(scale.x, scale.y);
    placement->size = (SpritehitVector){picture->w, picture->h};
    placement->scale = scale;
    placement->origin = (SpritehitVector){0.5, 0.5};
    placement->position =
        (SpritehitVector){(0.5 - fit->alignment.x) * box.x + fit->offset.x * scale.x,
                          (0.5 - fit->alignment.y) * box.y + fit->offset.y * scale.y};
    placement->flip_x = fit->flip_x;
    placement->flip_y = fit->flip_y;
    placement->rotate = fit->rotate;
    if (fit->box_swapped) {
        placement->position.x += (box.y - box.x) / 2;
        placement->position.y += (box.y - box.x) / 2;
    }
}
