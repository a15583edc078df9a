/* Why two sprites that look apart collide. */
#pragma once

#include "record/pair.h"
#include "run/loaded_sprite.h"

/* For an answered pair of single frames that were loaded with their firm masks. */
void say_cause(Bytes *text, Run *run, const PairRecord *pair, const LoadedSprite *const loaded[2]);
