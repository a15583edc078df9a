/* One check for each row of a stream. */
#pragma once

#include "check/latency.h"
#include "check/run.h"
#include "read/batch/rows.h"

typedef struct Batch {
    const char *file; /* "-" for stdin */
    RowSyntax syntax;
    const char *root; /* NULL for the file's folder */
} Batch;

/* Returns the number of rows, good or bad. */
uint64_t batch_check(Run *run, const Batch *batch, Latencies *latencies);
