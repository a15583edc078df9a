/* Rules: which things of a scene are checked against which, and for what. */
#pragma once

#include "read/expect.h"
#include "read/json.h"
#include "read/stand_in.h"

/* Which sides of a rule may select nothing. */
typedef enum Optional { OPTIONAL_NONE, OPTIONAL_A, OPTIONAL_BOTH } Optional;

extern const char *const OPTIONAL_NAMES[OPTIONAL_BOTH]; /* from OPTIONAL_A on */

/* The keys of a rule that only some kinds use, as bits in the order of RULE_KEY_NAMES. */
enum {
    USES_METHOD = 1 << 0,
    USES_TOUCHING = 1 << 1,
    USES_CLEARANCE = 1 << 2,
    USES_TOLERANCE = 1 << 3,
    USES_AS = 1 << 4,
    USES_AT = 1 << 5,
    USES_OWN = 1 << 6,
    USES_FROM = 1 << 7, /* so `as` is the body that walks, and stands in for nothing */
    USES_TO = 1 << 8,
    RULE_KEY_COUNT = 9,

    /* Stored rules may hold these where they do nothing, so that is a note and not an error. */
    OLD_KEYS = USES_METHOD | USES_TOUCHING | USES_CLEARANCE | USES_TOLERANCE,
};

extern const char *const RULE_KEY_NAMES[RULE_KEY_COUNT];

struct RuleCheck;

/* What a rule's `expect` names. Each kind is a file of rule/, and a row in rule/kinds.c. */
typedef struct RuleKind {
    const char *name;
    Expect of_a_pair; /* what it asks when it checks two sprites */
    unsigned keys;    /* those that it uses */
    void (*check)(struct RuleCheck *check);
    bool compares_likes; /* `b` takes the points of nodes that show nothing, as `a` does */
} RuleKind;

enum { RULE_KIND_COUNT = 9 };

/* The first rows are those that two sprites alone can be asked, in the order of Expect. */
extern const RuleKind RULE_KINDS[RULE_KIND_COUNT];

typedef enum DoorKey { DOOR_LEVEL, DOOR_X, DOOR_Y, DOOR_THING, DOOR_KEY_COUNT } DoorKey;

/* Which properties of a door say where it leads. */
typedef struct Destination {
    const char *properties[DOOR_KEY_COUNT]; /* each may be NULL */
    bool counts_cells;                      /* x and y are a column and a row */
} Destination;

typedef struct Rule {
    const char *name;  /* its own, else made of its globs; NULL for "every two sprites" */
    const char *note;  /* the user's, for reports; or NULL */
    const char *where; /* for messages: its file, line and path, or its option */
    long line;         /* in its file, or 0 */
    Names a, b, from;
    Optional optional;
    Names may_lack; /* the selectors of `b` and `from` that a level need not have */
    int kind;       /* its row in RULE_KINDS */
    unsigned given; /* the keys that were written for it; for defaults, the options */
    Question question;
    const StandIn *as; /* or NULL */
    bool has_at;
    SpritehitVector at; /* where the stand-in goes, in fractions of a thing's box */
    bool own;
    const Destination *to; /* NULL unless the things of `a` are doors */
} Rule;

typedef LIST(Rule) Rules;

static inline const RuleKind *rule_kind(const Rule *rule) {
    return &RULE_KINDS[rule->kind];
}

static inline bool rule_walks(const Rule *rule) {
    return rule_kind(rule)->keys & USES_FROM;
}

/* Takes back the defaults that its kind has no use for. */
void rule_drop_unused(Rule *rule);
/* Whether a level in which `a` selects something may lack this selector. */
bool rule_may_lack(const Rule *rule, const char *selector);

/* Reads an origin as it is typed, such as "bottom" or "0.5:1". */
bool rule_parse_at(Rule *rule, const char *text, Error *error);

typedef struct RuleSource {
    Files *files;
    Arena *arena;
    const char *file;
    Rule defaults;
} RuleSource;

/* On failure error->line is set where known. */
bool rules_from_json(Rules *rules, const RuleSource *source, json_t *list, const Lines *lines,
                     Error *error);
void rules_add_between(Rules *rules, const RuleSource *source, const char *a, const char *b);
