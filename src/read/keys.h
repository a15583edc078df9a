/* The one table of a sprite's keys, for typed text and JSON alike. */
#pragma once

#include "base/names.h"
#include "read/spec.h"

enum { KEY_MAX_NUMBERS = 6 };

/* A word, or numbers in their JSON order. */
typedef struct KeyValue {
    const char *word;
    double numbers[KEY_MAX_NUMBERS];
    size_t count;
} KeyValue;

typedef struct KeyRow {
    const char *name;
    const char *separators; /* between its numbers when typed; NULL if it takes none */
    bool one_will_do;       /* a single number stands for both */
    bool takes_word;
    const char *typed_form, *json_form;
    bool (*set)(SpriteSpec *spec, const KeyValue *value, Error *error);
} KeyRow;

extern const KeyRow KEYS[KEY_COUNT];

/* Whether the value has the key's form. */
bool key_accepts(Key key, const KeyValue *value);
/* The value must be accepted. The caller adds the key's name to an error. */
bool key_set(SpriteSpec *spec, Key key, const KeyValue *value, Error *error);

/* RRGGBB, with or without a # before it. */
bool colour_parse(const char *text, uint8_t colour[3], Error *error);
