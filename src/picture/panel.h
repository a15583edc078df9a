/* A view of the world on a canvas. Sprites are drawn from the coverage that checks use. */
#pragma once

#include "picture/painter.h"

typedef struct Panel {
    Painter painter;
    Canvas canvas;
    int64_t zoom;   /* each of the painter's samples is drawn this many pixels a side */
    ShBitmap drawn; /* the canvas pixels that sprites have taken */
    int64_t effort; /* canvas pixels that marks have gone over */
    bool is_veil;
} Panel;

/* At most w by h pixels, and empty but for its checked ground. */
Panel panel_new(SpritehitRect world, int w, int h);
void panel_free(Panel *panel);

/* Counts a pass over this area. False once there have been so many that a picture must
 * cut corners. */
bool panel_can_afford(Panel *panel, SpritehitRect area);
bool panel_is_marked_at(const Panel *panel, SpritehitPixel pixel);
