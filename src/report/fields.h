/* A record as named values: the one table behind JSON and CSV. */
#pragma once

#include "report/printer.h"

/* In the order in which they are written. */
typedef enum Field {
    FIELD_TYPE,
    FIELD_FILE,
    FIELD_LINE,
    FIELD_NAME,
    FIELD_RULE,
    FIELD_SOURCE,
    FIELD_FRAME,
    FIELD_A,
    FIELD_A_FRAME,
    FIELD_A_ABOUT,
    FIELD_B,
    FIELD_B_FRAME,
    FIELD_B_ABOUT,
    FIELD_B_LINE,
    FIELD_EXPECT,
    FIELD_COLLIDE,
    FIELD_OK,
    FIELD_METHOD,
    FIELD_REGION,
    FIELD_PIXELS,
    FIELD_FIRST,
    FIELD_W,
    FIELD_H,
    FIELD_SOLID,
    FIELD_BOUNDS,
    FIELD_FAINT,
    FIELD_GAP,
    FIELD_PUSH,
    FIELD_OUTSIDE,
    FIELD_STEP,
    FIELD_CONTACT,
    FIELD_LEAVES,
    FIELD_SPRITES,
    FIELD_COLLISIONS,
    FIELD_FAILED,
    FIELD_ERRORS,
    FIELD_CHECK_NS,
    FIELD_CHECK_MIN_NS,
    FIELD_LOAD_NS,
    FIELD_MESSAGE,
    FIELD_COUNT,
} Field;

typedef struct FieldRow {
    char name[16]; /* of a fixed size, which is faster to copy */
    size_t length;
    int parts;        /* 2 for x,y; 4 for x,y,w,h; else 0 */
    unsigned reports; /* a bit for each ReportKind that can have it */
} FieldRow;

extern const FieldRow FIELDS[FIELD_COUNT];

typedef enum ValueKind {
    VALUE_NULL,
    VALUE_WORD, /* ours, so it is short and needs no escapes */
    VALUE_TEXT,
    VALUE_FLAG,
    VALUE_WHOLE,
    VALUE_REAL,
    VALUE_PARTS,
} ValueKind;

typedef struct Value {
    ValueKind kind;
    union {
        const char *text;
        int64_t whole;
        double real;
        int64_t parts[4];
    };
} Value;

typedef struct Values {
    uint64_t present; /* a bit for each field */
    Value of[FIELD_COUNT];
} Values;

void values_of_record(Values *values, const Record *record);

/* A word, a flag or a number, without quotes. */
void put_bare_value(Writer *out, const Value *value);
