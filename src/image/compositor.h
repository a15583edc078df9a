/* Builds an animation's frames from its patches as a browser does, starting from transparent. */
#pragma once

#include "image/sink.h"

typedef enum Disposal { DISPOSE_KEEP, DISPOSE_CLEAR, DISPOSE_RESTORE } Disposal;

typedef struct Patch {
    SpritehitRect area; /* what lies outside the canvas is lost */
    bool blend;         /* over what is there, and not in its place */
    Disposal disposal;  /* what becomes of the area after this frame */
} Patch;

typedef struct Compositor {
    Sink *sink;
    Patch patch;
    uint8_t *canvas, *saved;
} Compositor;

/* The sink has begun. Free the compositor after a failure too. */
bool compositor_init(Compositor *compositor, Sink *sink, Error *error);
void compositor_free(Compositor *compositor);

void compositor_begin_frame(Compositor *compositor, Patch patch);
/* The target is a Compositor. The run is measured from the patch's corner. */
void compositor_put(void *target, const PixelRun *run);
bool compositor_end_frame(Compositor *compositor, Error *error);
