/* What is solid in one frame. */
#pragma once

#include "record/record.h"

typedef struct ImageRecord {
    Record record;
    ReportedSprite sprite;
    uint64_t solid, faint;
    SpritehitRect bounds;
    const SpritehitMask *firm; /* NULL for a shape */
} ImageRecord;
