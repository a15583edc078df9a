/* Named values: the one table behind JSON and CSV. */
#pragma once

#include "base/writer.h"

#include <spritehit/spritehit.h>

/* In the order in which they are written. */
typedef enum Field {
    FIELD_TYPE,
    FIELD_FILE,
    FIELD_LINE,
    FIELD_LEVEL,
    FIELD_NAME,
    FIELD_META,
    FIELD_RULE,
    FIELD_SEVERITY,
    FIELD_ID,
    FIELD_THING,
    FIELD_TO,
    FIELD_WHY,
    FIELD_SOURCE,
    FIELD_FRAME,
    FIELD_CHECK,
    FIELD_SHAPES,
    FIELD_A,
    FIELD_A_FRAME,
    FIELD_A_ABOUT,
    FIELD_B,
    FIELD_B_FRAME,
    FIELD_B_ABOUT,
    FIELD_B_LINE,
    FIELD_CELLS,
    FIELD_MERGED,
    FIELD_BOX,
    FIELD_EXPECT,
    FIELD_COLLIDE,
    FIELD_OK,
    FIELD_METHOD,
    FIELD_REGION,
    FIELD_PIXELS,
    FIELD_FIRST,
    FIELD_POINT,
    FIELD_W,
    FIELD_H,
    FIELD_SOLID,
    FIELD_EXTRA,
    FIELD_MOVES,
    FIELD_BOUNDS,
    FIELD_X,
    FIELD_Y,
    FIELD_FAINT,
    FIELD_PIVOT,
    FIELD_GRID,
    FIELD_GAINED,
    FIELD_LOST,
    FIELD_SHIFT,
    FIELD_DISTANCE,
    FIELD_TAGS,
    FIELD_LAYERS,
    FIELD_SLICES,
    FIELD_GAP,
    FIELD_DROP,
    FIELD_NEEDS,
    FIELD_PUSH,
    FIELD_PUSHES,
    FIELD_CENTROID,
    FIELD_NORMAL,
    FIELD_OUTSIDE,
    FIELD_STEP,
    FIELD_CONTACT,
    FIELD_LEAVES,
    FIELD_SPRITES,
    FIELD_COLLISIONS,
    FIELD_ADDED,
    FIELD_FAILED,
    FIELD_WARNINGS,
    FIELD_ERRORS,
    FIELD_SKIPPED,
    FIELD_ACCEPTED,
    FIELD_STALE,
    FIELD_RULES,
    FIELD_NOT_CHECKED,
    FIELD_CHECK_NS,
    FIELD_CHECK_MIN_NS,
    FIELD_LOAD_NS,
    FIELD_MESSAGE,
    FIELD_COUNT,
} Field;

/* The families of records that a command can give, which decide the columns of its CSV. */
enum {
    GIVES_PAIRS = 1 << 0,
    GIVES_FINDINGS = 1 << 1,
    GIVES_ROWS = 1 << 2,
    GIVES_FRAMES = 1 << 3,
    GIVES_VERDICTS = 1 << 4,
    GIVES_MOVES = 1 << 5,
    GIVES_OUTLINES = 1 << 6,
    GIVES_FLAWS = 1 << 7,
    GIVES_CHANGES = 1 << 8,
};

typedef struct FieldRow {
    char name[16]; /* of a fixed size, which is faster to copy */
    size_t length;
    int parts; /* 2 for x,y; 4 for x,y,w,h; else 0 */
    unsigned families;
} FieldRow;

extern const FieldRow FIELDS[FIELD_COUNT];

typedef enum ValueKind {
    VALUE_NULL,
    VALUE_WORD, /* one of our own words, which are short and need no escapes */
    VALUE_TEXT,
    VALUE_JSON, /* valid, but for characters in its strings that need escapes */
    VALUE_FLAG,
    VALUE_WHOLE,
    VALUE_REAL,
    VALUE_PARTS,
    VALUE_VECTOR,
} ValueKind;

typedef struct Value {
    ValueKind kind;
    union {
        const char *text;
        int64_t whole;
        double real;
        int64_t parts[4];
        SpritehitVector vector;
    };
} Value;

typedef struct Values {
    uint64_t present[(FIELD_COUNT + 63) / 64]; /* a bit for each field */
    Value of[FIELD_COUNT];
} Values;

static inline bool values_have(const Values *values, int field) {
    return values->present[field / 64] >> field % 64 & 1;
}

/* -1 for a name that no field has. */
int field_named(const char *name, size_t length);

/* Adds the field, as null unless it is `known`. */
static inline Value *add_value(Values *values, Field field, ValueKind kind, bool known) {
    values->present[field / 64] |= UINT64_C(1) << field % 64;
    values->of[field].kind = known ? kind : VALUE_NULL;
    return &values->of[field];
}

static inline void add_word(Values *values, Field field, const char *word) {
    add_value(values, field, VALUE_WORD, true)->text = word;
}

static inline void add_text_if_any(Values *values, Field field, const char *text) {
    if (text)
        add_value(values, field, VALUE_TEXT, true)->text = text;
}

static inline void add_json(Values *values, Field field, const char *json) {
    add_value(values, field, VALUE_JSON, true)->text = json;
}

static inline void add_flag(Values *values, Field field, bool flag) {
    add_value(values, field, VALUE_FLAG, true)->whole = flag;
}

static inline void add_whole(Values *values, Field field, bool known, int64_t whole) {
    add_value(values, field, VALUE_WHOLE, known)->whole = whole;
}

static inline void add_count(Values *values, Field field, uint64_t count) {
    add_whole(values, field, true, (int64_t)count);
}

static inline void add_real(Values *values, Field field, bool known, double real) {
    add_value(values, field, VALUE_REAL, known)->real = real;
}

static inline void add_pixel(Values *values, Field field, bool known, SpritehitPixel pixel) {
    memcpy(add_value(values, field, VALUE_PARTS, known)->parts, &pixel, sizeof pixel);
}

static inline void add_vector(Values *values, Field field, bool known, SpritehitVector vector) {
    add_value(values, field, VALUE_VECTOR, known)->vector = vector;
}

/* Null if it holds no pixel. */
static inline void add_rect(Values *values, Field field, SpritehitRect rect) {
    memcpy(add_value(values, field, VALUE_PARTS, rect.w)->parts, &rect, sizeof rect);
}

/* A word, a flag or a number, without quotes. */
void put_bare_value(Writer *out, const Value *value);
