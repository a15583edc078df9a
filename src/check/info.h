/* What is solid in each frame of some sprites. */
#pragma once

#include "check/run.h"

void info_describe(Run *run, const char *const *sprites, size_t count);
