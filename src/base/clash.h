/* Notices when a file that the run will write is also one that it reads, under any name. */
#pragma once

#include "base/input.h"

void clash_reserve_output(const char *path);
/* Whether this input is a reserved output. If so, that is remembered. */
bool clash_with_input(FileStamp input);
bool clash_happened(void);
