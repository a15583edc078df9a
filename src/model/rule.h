/* Rules: which things of a scene are checked against which, and for what. */
#pragma once

#include "base/exclusion.h"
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
    USES_PLATFORMS = 1 << 9,
    USES_HAZARDS = 1 << 10,
    USES_JUMP = 1 << 11,
    USES_CLIMBS = 1 << 12,
    RULE_KEY_COUNT = 13,

    /* Stored rules may hold these where they do nothing, so that is a note and not an error. */
    OLD_KEYS = USES_METHOD | USES_TOUCHING | USES_CLEARANCE | USES_TOLERANCE,
};

extern const char *const RULE_KEY_NAMES[RULE_KEY_COUNT];

typedef enum Severity { SEVERITY_NONE, SEVERITY_ERROR, SEVERITY_WARNING } Severity;

extern const char *const SEVERITY_NAMES[SEVERITY_WARNING]; /* from SEVERITY_ERROR on */

/* The layers of an engine's physics, with a bit for each. */
typedef struct Physics {
    uint32_t layers; /* that it is on */
    uint32_t mask;   /* that it collides with */
} Physics;

/* Its parts are one solid, which is checked in place of each thing of a rule, with its 0,0 on the
 * thing. */
typedef struct StandIn {
    const char *label; /* as it was written */
    const SpriteSpec *parts;
    uint32_t part_count;
    bool has_physics; /* it is the body of a prefab */
    Physics physics;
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
    RULE_ESCAPABLE,
    NAMED_RULE_KINDS, /* only standard checks use the kinds from here on */
    RULE_PRESENT = NAMED_RULE_KINDS,
    RULE_ROOM,
    RULE_ARRIVES,
    RULE_FREE,
    RULE_WITHIN,
    RULE_WALLED,
    RULE_AMONG,
    RULE_PHYSICS,
    RULE_READABLE,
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
#define NAMED_RULE_WORDS                                                                           \
    { RULE_KINDS, NAMED_RULE_KINDS, sizeof *RULE_KINDS }

typedef enum DoorKey { DOOR_LEVEL, DOOR_X, DOOR_Y, DOOR_THING, DOOR_KEY_COUNT } DoorKey;

/* Which properties of a door say where it leads. */
typedef struct Destination {
    const char *properties[DOOR_KEY_COUNT]; /* each may be NULL, or "@name" or "@class" */
    const char *match; /* the property by which the thing is found, or NULL for its name */
    bool counts_cells; /* x and y are a column and a row */
    bool needs_level;  /* under the check `door`: nearly all doors of its kind give one */
} Destination;

/* What gives a walk gravity. All zero is none. */
typedef struct Jump {
    int32_t height;
    double distance;
    bool
        is_learnt; /* init guessed it, so what a somewhat larger one would mend is only a warning */
    int32_t sought_up_to; /* while init looks for the jump: the highest that is plausible; else 0 */
} Jump;

/* Things on or near which the body moves freely. */
typedef struct Climb {
    Names a;
    double within; /* 0 if it must share a pixel with one */
} Climb;

typedef struct Climbs {
    const Climb *items;
    size_t count;
    Names all; /* the selectors of them all */
} Climbs;

void climbs_add(Climbs *climbs, Climb climb, Arena *arena);

/* What a rule has only if it is a part of a standard check. */
typedef struct Standard {
    const char
        *complaint;    /* what follows a thing's name in place of its kind's own words; or NULL */
    int harm;          /* the most harmful check has the lowest */
    size_t first_rule; /* the index of the first rule of the same check */
    bool takes_cells;  /* a selector of `a` with no prefix means cell:, and else thing: */
    Names except, warn;
    const Exclusions *except_levels;
    bool defers;   /* a finding that only follows from where a thing lies is left to the checks of
                      that */
    Names excused; /* the things that those checks except */
} Standard;

typedef struct Rule {
    const char *name;  /* its own, else made of its globs; NULL for "every two sprites" */
    const char *note;  /* the user's, for reports; or NULL */
    const char *where; /* for messages: its file, line and path, or its option */
    long line;         /* in its file, or 0 */
    Names a, b, from;
    Names platforms, hazards;
    Jump jump;
    Climbs climbs;
    Severity severity;        /* none where no project or scene is checked */
    const Standard *standard; /* or NULL */
    Optional optional;
    Names may_lack; /* the selectors, other than those of `a`, that a level need not have */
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

/* The rules of one standard check count as one, under the index of the first. */
static inline size_t rule_group(const Rules *rules, size_t index) {
    return rules->items[index].standard ? rules->items[index].standard->first_rule : index;
}

/* Takes back the defaults that its kind has no use for. */
void rule_drop_unused(Rule *rule);
/* In any letter case. */
bool names_have(Names names, const char *name);
/* A copy of both lists, one after the other. */
Names names_joined(Arena *arena, Names first, Names second);
/* Adds them to a key for a table. */
void append_names(Bytes *key, Names names);
/* Whether a level in which `a` selects something may lack this selector. */
bool rule_may_lack(const Rule *rule, const char *selector);
