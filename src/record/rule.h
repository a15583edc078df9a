/*
 * How a rule fared in one level as a whole. A RuleRecord says that it found no failure, and only
 * reports that list what passed show it. A LOST_RECORD says that it no longer checks anything.
 */
#pragma once

#include "record/record.h"

typedef struct RuleRecord {
    Record record;
    bool skipped; /* it had no pair there */
} RuleRecord;
