/* Draws a whole scene, or the part of it round a finding. */
#pragma once

#include "stage/selection.h"

/* It lasts as long as the stage, and loads nothing until something is drawn. */
Overview *stage_overview(Stage *stage);
