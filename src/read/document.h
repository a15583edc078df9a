/* A text file that is read whole: a scene, atlas, map or rules file. */
#pragma once

#include "base/input.h"

enum { DOCUMENT_LIMIT_MIB = 64, MAX_NESTING = 64 };

typedef struct Document {
    char *text; /* after any byte-order mark, with a NUL at the end; readers may change it */
    size_t size;
    char first; /* its first character that is not blank, which tells JSON from XML */
} Document;

/* The text belongs to the input. */
bool document_load(Document *document, Input *input, Error *error);

/* Text is UTF-8: this finds the length of its byte-order mark, and refuses UTF-16 by name. */
bool text_start(const char *text, size_t size, size_t *skipped, Error *error);

/* Cuts the blanks from both ends, in place. */
char *text_trim(char *text);

#define FAIL_TOO_DEEP(error) FAIL(error, "nesting is past the limit of %d levels", MAX_NESTING)
