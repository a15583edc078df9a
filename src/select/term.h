/* A selector as it is written, and which sprites each of its terms matches. */
#pragma once

#include "select/label_index.h"

/* Both lists are sorted. */
typedef struct SpriteSet {
    Indices entries; /* with all their sprites */
    SpriteIds cells; /* that were picked one by one */
} SpriteSet;

bool sprite_set_has(const SpriteSet *set, const Scene *scene, SpriteId id);
/* Leaves the set unsorted, until it is tidied. */
void sprite_set_add(SpriteSet *set, const SpriteSet *more);
/* Sorts it, and drops repeats and the cells of entries that it has whole. */
void sprite_set_tidy(SpriteSet *set, const Scene *scene);
void sprite_set_free(SpriteSet *set);

static inline bool sprite_set_is_empty(const SpriteSet *set) {
    return !set->entries.count && !set->cells.count;
}

typedef struct Match {
    SpriteSet set;
    Indices by_value; /* the entries that it reaches whatever their aspect */
} Match;

typedef struct Term {
    Pattern pattern;
    bool negated;
    const Match *match; /* it belongs to the index */
} Term;

/* Terms that must all hold. At least one is not negated. */
typedef struct Selector {
    LIST(Term) terms;
    Aspect aspect;
    Bytes text; /* that the terms point into */
} Selector;

/* Parses the text and matches each term. Free the selector after a failure too. */
bool selector_read(Selector *selector, LabelIndex *index, const char *text, Error *error);
void selector_free(Selector *selector);
/* Refuses a selector that is not written well, whatever the scene. */
bool selector_is_valid(const char *text, Error *error);
/* The text as a part of a term that matches it and nothing else. */
const char *selector_escape(Arena *arena, const char *text);
/* Whether a term of the text is exactly this name, in any letter case. */
bool selector_spells_out(const char *text, const char *name);

/* Selectors as a designer would say them: "Terrain or crate" for box:layer:Terrain and class:crate.
 * NULL for none. */
const char *side_in_words(Names selectors, Arena *arena);

/* Whether the term picks by what a thing is called, and not by `*` or a property. */
bool term_is_a_name(const Term *term);
/* Frees the matches that the index holds. */
void terms_forget(LabelIndex *index);
