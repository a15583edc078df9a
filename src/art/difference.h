/* Measures how two placed sprites differ, pixel by pixel. */
#pragma once

#include "record/change.h"

/* Fills in all but the record. Fails if they lie too far apart, or without memory. */
bool measure_change(const SpritehitSprite *old, const SpritehitSprite *now, ChangeRecord *change,
                    Error *error);
