#pragma once

#include "cli/options.h"

enum { EXIT_AS_EXPECTED, EXIT_NOT_AS_EXPECTED, EXIT_NO_ANSWER };

/* Runs the command that the options name, and returns the exit status. */
int execute(Options *options, Console *console);
