/* A rule that found no failure in one file. Only reports that list what passed show it. */
#pragma once

#include "record/record.h"

typedef struct RuleRecord {
    Record record;
    bool skipped; /* it had no pair there */
} RuleRecord;
