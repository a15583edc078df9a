/* Matching and ordering the names that users type. */
#pragma once

#include "base/error.h"

#include <stddef.h>

/* Only * and ? are special, and they match / too. */
bool glob_matches(const char *glob, const char *name);
/* In this one, a backslash before one of GLOB_SIGNS makes that a plain character. */
bool glob_matches_any_case(const char *glob, const char *name);
#define GLOB_SIGNS "*?\\&!:="
/* The first such character of the glob that no backslash makes plain, or NULL. */
char *glob_find_sign(char *glob, char sign);
bool glob_is_literal(const char *glob);

/* Whether the text has one of these endings, which are parted by blanks, in any letter case. */
bool ends_in_any(const char *text, const char *endings);

/* As strcmp, but digits compare as numbers. */
int natural_compare(const char *a, const char *b);

/* The few names nearest to a mistyped one. */
typedef struct Suggestions {
    const char *typed;
    const char *names[5];
    size_t distances[5], count;
} Suggestions;

/* The name is borrowed. */
void suggestions_offer(Suggestions *suggestions, const char *name);
void suggestions_append(const Suggestions *suggestions, Error *error);

/* The names of a table whose rows each start with one. */
typedef struct Words {
    const void *rows;
    size_t count, row_size;
} Words;

#define WORDS_OF(table) ((Words){table, sizeof(table) / sizeof *(table), sizeof *(table)})

static inline const char *words_at(Words words, size_t row) {
    return *(const char *const *)((const char *)words.rows + row * words.row_size);
}

/* The word's row in any letter case, or -1. */
int words_find(Words words, const char *word, size_t length);
void words_append(Words words, Error *error);
/* As words_find, but an unknown word is an error that lists the valid ones. */
bool words_choose(Words words, const char *what, const char *word, int *row, Error *error);
