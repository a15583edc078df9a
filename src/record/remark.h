/* One line of what init tells: a label, such as "walls", and a sentence. */
#pragma once

#include "record/record.h"

typedef struct RemarkRecord {
    Record record; /* its name is the label */
    const char *message;
} RemarkRecord;

extern const RecordKind REMARK_RECORD;
