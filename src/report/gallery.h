/* Collects the pictures of a run's records, and sets them side by side. */
#pragma once

#include "record/record.h"

typedef struct PanelSize {
    int w, h;
    size_t most; /* panels of this kind */
} PanelSize;

typedef struct GalleryPlan {
    PanelSize alone, several, scene;
    int width, gutter;
    bool captions;
} GalleryPlan;

GalleryPlan plan_for_file(size_t scene_count);
/* Two pixels to a character cell. */
GalleryPlan plan_for_terminal(int columns, int rows);

typedef struct Exhibit {
    Panel panel;
    char *caption;
} Exhibit;

/* All zero but for its plan is an empty one. */
typedef struct Gallery {
    GalleryPlan plan;
    LIST(Exhibit) exhibits;
    uint64_t left_out;
    bool in_scene, scene_shown; /* records are marked on the last exhibit */
    double scene_time;
} Gallery;

void gallery_add_scene(Gallery *gallery, const Overview *overview);
void gallery_add_record(Gallery *gallery, const Record *record);
/* There must be an exhibit. The caller frees the canvas. */
Canvas gallery_compose(const Gallery *gallery);
void gallery_free(Gallery *gallery);
