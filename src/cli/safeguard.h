/*
 * Keeps outputs off users' work. A forgotten name, as in "--picture art/?.png", would otherwise
 * make an output of the first input, and a run that fails early never opens all its inputs.
 */
#pragma once

#include "cli/options.h"

/* Refuses an output that holds something spritehit reads, unless spritehit wrote it. */
bool safeguard_outputs(const ReportRequest *request, Error *error);

/* Once the outputs are open: counts the named files as inputs, even if they are never read. */
void safeguard_operands(const Options *options);
