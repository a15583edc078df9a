/* How far one sprite may stick out of another. */
#include "core/runs.h"

/* How far right from x the pixels of this row reach without a break, if each is so much wider. */
static int64_t reach_in_row(const ShRuns *runs, int64_t y, int64_t x, int64_t wider) {
    ShRow row = sh_runs_row(runs, y);
    sh_row_skip_to(&row, x - runs->area.x - wider);
    if (row.run == row.end || runs->area.x + row.run[0] - wider > x)
        return x;
    return runs->area.x + row.run[1] + wider;
}

static bool run_stays_near(const ShRuns *b, int64_t y, int64_t x, int64_t end, double distance) {
    int64_t top = sh_max(b->area.y, y - (int64_t)distance);
    int64_t bottom = sh_min(b->area.y + b->area.h, y + (int64_t)distance + 1);
    while (x < end) {
        int64_t reached = x;
        for (int64_t row = top; row < bottom && reached < end; row++) {
            double wider = sqrt(distance * distance - (double)((row - y) * (row - y)));
            reached = sh_max(reached, reach_in_row(b, row, x, (int64_t)wider));
        }
        if (reached == x)
            return false;
        x = reached;
    }
    return true;
}

bool sh_stays_near(const SpritehitSprite *first, const SpritehitSprite *second, double distance) {
    const ShSprite *a = sh_sprite(first);
    const ShSprite *b = sh_sprite(second);
    distance = sh_least(distance, 4.0 * SPRITEHIT_MAX_REACH);
    SpritehitRect own = sh_reached_pixels(a);
    SpritehitRect near = sh_rect_meet(sh_rect_grow(own, (int64_t)distance), sh_reached_pixels(b));
    if (!near.w || sh_max(sh_rect_area(own), sh_rect_area(near)) > SPRITEHIT_MAX_SCANNED)
        return false;
    ShRuns runs[2] = {0};
    bool stays = sh_runs_with_lines(&runs[0], a, own) && sh_runs_with_lines(&runs[1], b, near) &&
                 runs[0].count;
    for (int64_t y = own.y; stays && y < own.y + own.h; y++)
        for (ShRow row = sh_runs_row(&runs[0], y); stays && row.run < row.end; row.run += 2)
            stays = run_stays_near(&runs[1], y, own.x + row.run[0], own.x + row.run[1], distance);
    sh_runs_free(&runs[0]);
    sh_runs_free(&runs[1]);
    return stays;
}
