/* Rules as they are written: in a JSON list, or on the command line. */
#pragma once

#include "model/rule.h"

/* Reads an origin as it is typed, such as "bottom" or "0.5:1". */
bool rule_parse_at(Rule *rule, const char *text, Error *error);

typedef struct RuleSource {
    Files *files;
    Arena *arena;
    const char *file;
    Rule defaults;
} RuleSource;

/* These two read the value of a key that rules share with the project's game. */
bool body_from_json(const StandIn **body, const RuleSource *source, const Json *value,
                    Error *error);
bool destination_from_json(Destination *to, Arena *arena, const Json *value, Error *error);
/* On failure error->line is set where known. */
bool rules_from_json(Rules *rules, const RuleSource *source, const Json *list, Error *error);
void rules_add_between(Rules *rules, const RuleSource *source, const char *a, const char *b);
