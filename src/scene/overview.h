/* Draws a whole scene, or the part of it round a finding. */
#pragma once

#include "scene/selection.h"

/* It must not move. */
typedef struct SceneOverview {
    Overview overview;
    LoadedScene *world;
    Selection art;
} SceneOverview;

/* Loads nothing until something is drawn. */
void overview_init(SceneOverview *view, LoadedScene *world, double time);
void overview_free(SceneOverview *view);
