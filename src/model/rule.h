/* Rules: which things of a scene are checked against which, and for what. */
#pragma once

#include "read/expect.h"
#include "read/json.h"
#include "read/spec.h"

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

/* Its parts are one solid, which is checked in place of each thing of a rule, with its 0,0 on the
 * thing. */
typedef struct StandIn {
    const char *label; /* as it was written */
    const SpriteSpec *parts;
    uint32_t part_count;
} StandIn;

/* What a rule's `expect` names. The first four are those that two sprites alone can be asked, in
 * the order of Expect. */
typedef enum RuleKindId {
    RULE_CLEAR,
    RULE_HIT,
    RULE_INSIDE,
    RULE_ANY,
    RULE_STANDS,
    RULE_UNIQUE,
    RULE_REACHABLE,
    RULE_CONNECTED,
    RULE_ENCLOSED,
    RULE_KIND_COUNT
} RuleKindId;

/* How a kind of rule is written. Its code is a file of rule/. */
typedef struct RuleKind {
    const char *name;
    Expect of_a_pair; /* what it asks when it checks two sprites */
    unsigned keys;    /* those that it uses */

    bool compares_likes; /* `b` takes the points of nodes that show nothing, as `a` does */
} RuleKind;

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

/* Whether its `as` takes the place of each thing, and is no body that walks. */
static inline bool rule_stands_in(const Rule *rule) {
    return rule->as && !rule_walks(rule);
}

/* Takes back the defaults that its kind has no use for. */
void rule_drop_unused(Rule *rule);
/* In any letter case. */
bool names_have(Names names, const char *name);
/* Whether a level in which `a` selects something may lack this selector. */
bool rule_may_lack(const Rule *rule, const char *selector);
