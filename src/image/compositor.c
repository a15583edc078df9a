#include "image/compositor.h"

#include "core/inner.h"

#include <string.h>

bool compositor_init(Compositor *compositor, Sink *sink, Error *error) {
    size_t pixels = (size_t)sink->image->w * (size_t)sink->image->h;
    *compositor =
        (Compositor){.sink = sink, .canvas = calloc(pixels, 4), .saved = calloc(pixels, 4)};
    return (compositor->canvas && compositor->saved) || FAIL_NO_MEMORY(error);
}

void compositor_free(Compositor *compositor) {
    free(compositor->canvas);
    free(compositor->saved);
}

/* Copies the patch's area from one canvas to another, or clears it when `from` is NULL. */
static void copy_patch(const Compositor *compositor, uint8_t *to, const uint8_t *from) {
    const Image *image = compositor->sink->image;
    SpritehitRect area =
        sh_rect_meet(compositor->patch.area, (SpritehitRect){0, 0, image->w, image->h});
    for (int64_t y = area.y; y < area.y + area.h; y++) {
        int64_t at = (y * image->w + area.x) * 4;
        if (from)
            memcpy(to + at, from + at, (size_t)area.w * 4);
        else
            memset(to + at, 0, (size_t)area.w * 4);
    }
}

void compositor_begin_frame(Compositor *compositor, Patch patch) {
    compositor->patch = patch;
    if (patch.disposal == DISPOSE_RESTORE)
        copy_patch(compositor, compositor->saved, compositor->canvas);
}

static void blend_over(uint8_t *under, const uint8_t *over) {
    int over_weight = over[3] * 255;
    int under_weight = under[3] * (255 - over[3]);
    int total = over_weight + under_weight;
    for (int channel = 0; channel < 3; channel++)
        under[channel] =
            (uint8_t)((over[channel] * over_weight + under[channel] * under_weight + total / 2) /
                      total);
    under[3] = (uint8_t)((total + 127) / 255);
}

void compositor_put(void *target, const PixelRun *run) {
    const Compositor *compositor = target;
    const Image *image = compositor->sink->image;
    int64_t x = compositor->patch.area.x + run->x;
    int64_t y = compositor->patch.area.y + run->y;
    for (ptrdiff_t i = 0; i < run->count && x < image->w && y < image->h; i++, x += run->step) {
        uint8_t *under = compositor->canvas + (y * image->w + x) * 4;
        const uint8_t *over = run->rgba + i * 4;
        if (!compositor->patch.blend || over[3] == 255)
            memcpy(under, over, 4);
        else if (over[3])
            blend_over(under, over);
    }
}

bool compositor_end_frame(Compositor *compositor, Error *error) {
    bool ok = sink_put_frame(compositor->sink, compositor->canvas, error);
    Disposal disposal = compositor->patch.disposal;
    if (disposal != DISPOSE_KEEP)
        copy_patch(compositor, compositor->canvas,
                   disposal == DISPOSE_RESTORE ? compositor->saved : NULL);
    return ok;
}
