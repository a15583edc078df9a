/* One check for each row of a stream. */
#pragma once

#include "check/run.h"
#include "read/batch/rows.h"

typedef struct Batch {
    const char *file; /* "-" for stdin */
    RowSyntax syntax;
    const char *root; /* NULL for the file's folder */
} Batch;

void batch_check(Run *run, const Batch *batch);
