/* What tells a finding from the others, from one run to the next. */
#pragma once

#include "record/fault.h"

typedef struct Identity {
    Bytes text;    /* tells it from every other finding of its rule in its level */
    uint64_t path; /* a digest of the lines and motions in it, or 0 if it has none */
    double measures[MEASURE_COUNT];
} Identity;

/* For a pair, a fault or a flaw of art. The caller frees the text. */
Identity identity_of(const Record *record);
