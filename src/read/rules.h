/* Rules: which sprites of a scene are checked against which, and for what. */
#pragma once

#include "read/expect.h"
#include "read/json.h"

/* Which sides of a rule may select nothing. */
typedef enum Optional { OPTIONAL_NONE, OPTIONAL_A, OPTIONAL_BOTH } Optional;

extern const char *const OPTIONAL_NAMES[OPTIONAL_BOTH]; /* from OPTIONAL_A on */

typedef struct Rule {
    const char *name;  /* its own, else made of its globs; NULL for "every two sprites" */
    const char *where; /* for messages: its file, line and path, or its option */
    long line;         /* in its file, or 0 */
    Names a, b;
    Optional optional;
    Question question;
} Rule;

typedef LIST(Rule) Rules;

typedef struct RuleSource {
    Files *files;
    Arena *arena;
    const char *file;
    Rule defaults;
} RuleSource;

/* On failure error->line is set where known. */
bool rules_from_json(Rules *rules, const RuleSource *source, json_t *list, const Lines *lines,
                     Error *error);
/* A file of {"rules": [...]}. Errors name it. */
bool rules_read_file(Rules *rules, const RuleSource *source, Error *error);
void rules_add_between(Rules *rules, const RuleSource *source, const char *a, const char *b);
