/* How the solid pixels of one frame differ between two versions. */
#pragma once

#include "record/sprite.h"

/* The record's `a` is the old frame and its `b` the new one, laid on each other. A file that is
 * gone has neither. */
typedef struct ChangeRecord {
    Record record;
    uint64_t gained, lost;
    bool is_a_shift;
    SpritehitPixel shift;
    double farthest_gained, farthest_lost; /* from the other version; infinite if that is empty */
    int64_t feet;                          /* how much lower its lowest pixel is */
} ChangeRecord;

static inline double change_distance(const ChangeRecord *change) {
    return sh_most(change->farthest_gained, change->farthest_lost);
}
