/* Something that had no answer. */
#pragma once

#include "record/record.h"

typedef struct ErrorRecord {
    Record record;
    const char *message;
    bool is_row; /* a script that holds a batch open waits for a line of text for it */
} ErrorRecord;
