/* What a picture of each kind of record shows. Each is at most w by h pixels. */
#pragma once

#include "report/picture/panel.h"

/* A pair or a miss on its own. */
Panel depict_finding(const Record *record, int w, int h);
/* The mask of a frame, with its faint pixels marked. */
Panel depict_mask(const Record *record, int w, int h);

Panel depict_scene(const Overview *overview, int w, int h);
/* Adds a finding to the picture of its scene, if it belongs to the moment that is shown. */
void depict_in_scene(Panel *panel, double time, const Record *record);
