/* How far one sprite may stick out of another. */
#include "core/walk/cover.h"
#include "core/walk/stamps.h"

/* Fills an empty area with the pixels of the clip that have one of `area` within the distance. */
static SpritehitStatus widen(ShArea *wider, const ShArea *area, double distance,
                             SpritehitRect clip) {
    ShStamps stamps = {0};
    int64_t last_across = -1;
    for (int64_t down = (int64_t)distance; down >= 0; down--) {
        int64_t across = (int64_t)sqrt(distance * distance - (double)(down * down));
        if (across > last_across)
            sh_stamps_add_sums(&stamps, area,
                               (SpritehitRect){-across, -down, 2 * across + 1, 2 * down + 1});
        last_across = across;
    }
    return sh_stamps_unite(&stamps, clip, wider);
}

bool sh_stays_near(const SpritehitSprite *a, const SpritehitSprite *b, double distance) {
    enum { OWN, OTHER, NEAR, BEYOND, AREAS };
    ShArea areas[AREAS] = {{0}};
    SpritehitRect own = sh_reached_pixels(sh_world_extent(a));
    SpritehitRect both = sh_rect_join(own, sh_reached_pixels(sh_world_extent(b)));
    distance = sh_least(distance, (double)(both.w + both.h));
    bool stays = !sh_area_of_sprite(&areas[OWN], a, own, true) &&
                 !sh_area_of_sprite(&areas[OTHER], b, sh_rect_grow(own, (int64_t)distance), true) &&
                 !widen(&areas[NEAR], &areas[OTHER], distance, own) &&
                 !sh_area_without(&areas[BEYOND], &areas[OWN], &areas[NEAR]) &&
                 areas[OWN].span_count && !areas[BEYOND].span_count;
    for (int i = 0; i < AREAS; i++)
        sh_area_free(&areas[i]);
    return stays;
}
