/* A rule that init may write. It is tried as the very text that it would be written as. */
#pragma once

#include "level/own/rules.h"

/* What a rule comes to in the game as it is. */
typedef struct Evidence {
    uint64_t things, failed;
    uint64_t levels, failed_levels; /* in which it checked anything */
    uint64_t findings;
    const char *error; /* the first, or NULL */
} Evidence;

/* Its lists and texts belong to the game's arena. */
typedef struct Draft {
    const char *name, *note;
    Names a, b, from, optional;
    const char *expect; /* NULL for clear */
    const char *as, *at;
    double tolerance, clearance;
    bool own, is_for_doors;
    Destination to;
    Evidence evidence;
} Draft;

typedef LIST(Draft) Drafts;

/* A copy of both lists, one after the other. */
Names names_joined(Arena *arena, Names first, Names second);
Names names_of(Arena *arena, const Strings *strings);
Names one_name(Arena *arena, const char *name);

/* One member of a JSON object, on a line of its own. A long list goes on over further lines. */
void say_list_member(Bytes *json, int indent, const char *key, Names names);
void say_draft(Bytes *json, const Draft *draft);
