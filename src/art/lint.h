/* Finds the flaws of art, for `lint` and for the `art` of a project. */
#pragma once

#include "art/each_frame.h"

/* Of the task, only what concerns a project need be set. */
void lint_files(Run *run, const ArtFiles *files, FrameTask task);
