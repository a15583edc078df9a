/* Checks the sprites of a command line against each other. */
#pragma once

#include "check/run.h"

void operands_check(Run *run, const char *const *sprites, size_t count);
