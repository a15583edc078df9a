/* Fits a hit box round one frame of art, or round several that lie on each other. */
#pragma once

#include "art/each_frame.h"
#include "record/outline.h"

typedef struct HitBoxRequest {
    HitBox kind;
    size_t most_points;
    bool unites; /* all the frames of a sprite get one */
} HitBoxRequest;

/* Emits an outline record for each. */
void fit_hit_boxes(Run *run, const ArtFiles *files, HitBoxRequest request);
