/* Draws a whole scene, or the part of it round a finding. */
#pragma once

#include "stage/selection.h"

/* It must not move. */
typedef struct SceneOverview {
    Overview overview;
    Stage *stage;
    Selection art;
} SceneOverview;

/* Loads nothing until something is drawn. */
void overview_init(SceneOverview *view, Stage *stage, double time);
void overview_free(SceneOverview *view);
