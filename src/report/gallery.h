/* Collects the pictures of a run's records, and sets them side by side. */
#pragma once

#include "record/record.h"

typedef struct PanelSize {
    int w, h;
    size_t most; /* panels of this kind */
} PanelSize;

typedef struct GalleryPlan {
    PanelSize alone, several;
    PanelSize first_scene, other_scenes;
    int width, gutter;
    int least_side; /* of a panel, however many frames there are */
    bool captions;  /* are drawn on the canvas */
} GalleryPlan;

GalleryPlan plan_for_file(void);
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
    PanelSize several;              /* as fits the frames of the first sprite */
    int columns;                    /* of their sheet; 0 once there are others */
    uint64_t scene;                 /* the serial of the last one */
    bool scene_shown;               /* its records are marked on the last exhibit */
    bool shows_sides, shows_a_walk; /* on that exhibit */
    bool has_findings;              /* until then, scenes that pass are shown */
} Gallery;

void gallery_add(Gallery *gallery, const Record *record);
/* The caller frees the canvas. */
Canvas gallery_compose(const Gallery *gallery);
/* Draws it in a terminal, with a line of captions over each row. */
void gallery_show(const Gallery *gallery, Writer *out, bool colour);
void gallery_free(Gallery *gallery);
