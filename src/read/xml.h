/* XML through expat, as a tree of elements that lives in an arena. */
#pragma once

#include "read/document.h"

typedef struct Attribute {
    const char *name, *value;
    const struct Attribute *next;
} Attribute;

typedef struct NumberList {
    size_t count;
    double items[]; /* NaN stands for an item that is no number */
} NumberList;

typedef struct Element {
    const char *name;
    const Attribute *attributes;
    const char *text;          /* of an element with no children; else "" */
    const NumberList *numbers; /* in place of the text, if another syntax held a list; else NULL */
    struct Element *first_child, *last_child, *next;
    long line; /* 0 when unknown */
} Element;

/* The root; or NULL, with the line in error->line. No entity is ever loaded or defined. */
const Element *xml_parse(Document *document, Arena *arena, Error *error);

/* For building a tree from another syntax. `parent` may be NULL, and the strings are borrowed. */
Element *element_add(Arena *arena, Element *parent, const char *name);
void element_set(Arena *arena, Element *element, const char *name, const char *value);

bool element_is(const Element *element, const char *name);
/* These take a NULL element as one that has nothing. */
const Element *element_child(const Element *element, const char *name);
const char *element_text(const Element *element, const char *attribute, const char *fallback);
/* "1" or "true". */
bool element_flag(const Element *element, const char *attribute);
/* These two leave the number alone when the attribute is missing. */
bool element_number(const Element *element, const char *attribute, double *number, Error *error);
bool element_whole(const Element *element, const char *attribute, int64_t least, int64_t most,
                   int64_t *whole, Error *error);

#define FOR_EACH_CHILD(child, parent)                                                              \
    for (const Element *child = (parent)->first_child; child; child = child->next)
