/* Finds the flaws of art, for `lint` and for the `art` of a project. */
#pragma once

#include "art/each_frame.h"

/* Of the task, only what concerns a project need be set. Returns how many files could be read. */
size_t lint_files(Run *run, const ArtFiles *files, FrameTask task);
/* Reports nothing, but notes in each file its flaws, and the cells into which it was cut. */
void lint_on_trial(Run *run, ArtFiles *files);
