/* The syntax of .tscn, .tres and .import files: [headers], each with its properties. */
#pragma once

#include "base/table.h"
#include "read/document.h"

#include <spritehit/spritehit.h>

typedef struct Variant {
    const char *text; /* of a string; else NULL */
    const char *call; /* such as "Vector2"; else NULL */
    double number;    /* true is 1 */
    /* Of a call, list or dictionary: numbers if it holds nothing else, or items. Keys are items
     * too. */
    const double *numbers;
    const struct Variant *items;
    size_t count;
    const struct GodotFile *file; /* in which it was written */
    bool is_flag, is_dictionary;
} Variant;

typedef struct Property {
    const char *key;
    Variant value;
} Property;

/* Sorted by key. */
typedef struct Properties {
    const Property *items;
    size_t count;
} Properties;

typedef struct Section {
    const char *tag;
    Properties header, body;
    long line;
} Section;

typedef struct GodotFile {
    const char *path;
    const char *failure; /* why it cannot be used; or NULL */
    const Section *sections;
    size_t section_count;
    Properties resources; /* "Ext" or "Sub" and the id, to the number of the section */
    uint64_t weight;      /* see tree.c; 0 until known */
    bool is_being_weighed;
} GodotFile;

/* Fills in the sections. On failure error->line is set. */
bool godot_parse(GodotFile *file, const Document *document, Arena *arena, Error *error);

/* The first whose key is not before this one. */
const Property *properties_from(Properties properties, const char *key);
/* NULL if it is not there. */
const Variant *property(Properties properties, const char *key);
const Variant *dictionary_get(const Variant *dictionary, const char *key);

/* These take NULL, and a value of another type, as one that is not set. */
static inline const char *variant_text(const Variant *value, const char *fallback) {
    return value && value->text ? value->text : fallback;
}

static inline double variant_number(const Variant *value, double fallback) {
    return value && !value->text && !value->call ? value->number : fallback;
}

static inline double variant_part(const Variant *value, size_t index, double fallback) {
    return value && value->numbers && index < value->count ? value->numbers[index] : fallback;
}

static inline SpritehitVector variant_vector(const Variant *value, double fallback) {
    return (SpritehitVector){variant_part(value, 0, fallback), variant_part(value, 1, fallback)};
}

static inline SpritehitVector variant_point(const Variant *points, size_t index) {
    return (SpritehitVector){variant_part(points, 2 * index, 0),
                             variant_part(points, 2 * index + 1, 0)};
}

static inline const Variant *variant_item(const Variant *value, size_t index) {
    return value && value->items && index < value->count ? &value->items[index] : NULL;
}
